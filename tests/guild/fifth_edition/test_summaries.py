"""An action in one line."""

import pytest

from guild.fifth_edition import library
from guild.fifth_edition.phrases import figure
from guild.fifth_edition.summaries import plain_values, summary
from guild.fifth_edition.vocabulary.actions import Action
from guild.fifth_edition.vocabulary.entries import Spell

CASTER = {"mod": 3, "dc": 13, "to_hit": 5, "tier": 2}


def said(name, **values):
    spell = library.find(f"spell:{name}", Spell)
    return summary(spell.actions[0], plain_values(spell) | values)


@pytest.mark.parametrize(
    ("spell", "with_a_caster", "without"),
    [
        ("bless", "+1d4 to attacks and saves", "+1d4 to attacks and saves"),
        ("fire-bolt", "+5 to hit, 2d10 fire", "Ranged attack, 1d10 fire"),
        ("magic-missile", "3 times: 1d4+1 force", "3 times: 1d4+1 force"),
        (
            "fireball",
            "DC 13 Dexterity save, 8d6 fire, half on a save",
            "Dexterity save, 8d6 fire, half on a save",
        ),
        (
            "cure-wounds",
            "Heals 1d8+3 (not undead, not construct)",
            "Heals 1d8 + your modifier (not undead, not construct)",
        ),
    ],
)
def test_a_spell_with_and_without_a_casters_numbers(spell, with_a_caster, without):
    assert (said(spell, **CASTER), said(spell)) == (with_a_caster, without)


def test_a_higher_slot_changes_the_figures():
    assert "10d6 fire" in said("fireball", slot=5)


def test_steps_follow_one_another():
    trip = {"save": "str", "dc": 11, "conditions": ["prone"]}
    action = Action(attack="melee", to_hit=4, damage={"slashing": "1d6+2"}, then=[trip])
    assert summary(action, {}) == "+4 to hit, 1d6+2 slashing; then DC 11 Strength save or prone"


def test_an_action_that_is_left_to_the_table_has_no_summary():
    assert summary(Action(table="It flies."), CASTER) == ""


def test_the_users_abilities_are_not_given_as_the_targets():
    ward = {"modifiers": [{"when": "base-ac", "least": "13+dex"}]}
    assert summary(Action(aim="self", effect=ward), {"dex": 2}) == "Base AC at least 15"
    assert "13 + Dexterity modifier" in summary(Action(aim="ally", effect=ward), {"dex": 2})


@pytest.mark.parametrize(
    ("formula", "values", "expected"),
    [
        ("1d8+mod-1", {}, "1d8−1 + your modifier"),
        ("2d6-prof", {}, "2d6 − proficiency bonus"),
        ("(slot)d8", {}, "(slot level)d8"),
        ("cha*(level>=6)", {"level": 5}, "0"),
        ("cha*(level>=6)", {"level": 6}, "Charisma modifier"),
    ],
)
def test_an_unknown_value_is_never_taken_for_zero(formula, values, expected):
    assert figure(formula, values) == expected


def test_a_steps_own_modifiers_are_not_in_brackets_within_brackets():
    grasp = library.find("spell:shocking-grasp", Spell)
    said = summary(grasp.actions[0], plain_values(grasp))
    assert said.endswith("turn starts; advantage on attacks (it wears metal armour)")
