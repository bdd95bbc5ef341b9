"""Spells and concentration. A spell from a slot rolls its burnout die first."""

import pytest

from guild.fifth_edition import growth
from guild.fifth_edition.srd import CLASSES
from guild.job.rules.handover import homecoming
from tests.guild.job.fighting import Fight, hero

pytestmark = pytest.mark.django_db
SAFE = 12


def blessed():
    fight = Fight(
        hero("Cleric", 5, spells=["bless", "shield-of-faith"]), hero("Monk"), hero("Bard")
    )
    fight.act("Sam", 1, "spell:bless", 1, 2, 3, faces=[SAFE])
    return fight


def test_bless_adds_its_d4_for_everyone_until_concentration_breaks():
    fight = blessed()
    fight.tap("Tom", "job.check", character=2, test="save:wis", faces=[10, 3])
    assert (fight.last.verdict, "includes Bless, +3." in fight.told) == ("13.", True)
    fight.tap("Sam", "job.damage", characters=[1], amount=2, faces=[2, 1])
    assert [fight.effects(n) for n in (1, 2, 3)] == [[]] * 3


def test_temporary_hit_points_do_not_ease_the_concentration_save():
    fight = blessed()
    fight.tap("Sam", "job.heal", characters=[1], amount=10, how=["temporary"])
    fight.tap("Sam", "job.damage", characters=[1], amount=24, faces=[11, 1])
    assert "makes the concentration save: 11 + 1 = 12 against DC 12." in fight.told


def test_damage_that_does_nothing_needs_no_concentration_save():
    fight = Fight(hero("Monk"))
    [mummy] = fight.add("mummy-lord")
    fight.act("Sam", mummy, "spell:shield-of-faith", mummy)
    fight.tap("Sam", "job.damage", foes=[mummy], amount=30, type="poison", faces=[])
    assert (fight.effects(mummy), "concentration" in fight.told) == (["Shield of Faith"], False)


def test_a_second_spell_of_concentration_ends_the_first():
    fight = blessed()
    fight.act("Mara", 1, "spell:shield-of-faith", 2)
    assert [fight.effects(n) for n in (1, 2, 3)] == [[], ["Shield of Faith"], []]


@pytest.mark.parametrize(
    ("op", "arguments"),
    [
        ("job.set_condition", {"condition": "stunned", "on": True}),
        ("job.set_fate", {"fate": "dead"}),
    ],
)
def test_concentration_ends_however_the_caster_is_put_out(op, arguments):
    fight = blessed()
    fight.tap("Sam", op, character=1, **arguments)
    assert fight.effects(2) == []


def test_a_spell_runs_out_after_its_rounds():
    fight = blessed()
    fight.start()
    for _ in range(3 * 10 - 1):
        fight.next_turn()
    assert fight.effects(2) == ["Bless"]
    fight.next_turn()
    assert (fight.effects(2), "Bless ends" in fight.told) == ([], True)


def test_magic_missile_from_a_third_level_slot_is_five_darts():
    fight = Fight(hero("Wizard", 5, spells=["magic-missile"]))
    one, other = fight.add("ogre", 2)
    fight.act("Sam", 1, "spell:magic-missile", one, other, slot="3", faces=[SAFE, 1, 2, 3, 4, 1])
    assert [foe.hp for foe in fight.state.foes.values()] == [59 - 2 - 4 - 2, 59 - 3 - 5]


def test_a_cantrip_grows_with_the_characters_level():
    sheet = hero("Fighter", 4)
    growth.add_second_class(sheet, CLASSES["Wizard"].facts, None)
    growth.level_up(sheet, 1)
    fight = Fight(sheet)
    fight.act("Sam", 1, "spell:fire-bolt", faces=[10, 3, 4])
    assert [face.sides for face in fight.last.faces] == [20, 10, 10]


def test_a_save_halves_fireball_and_negates_sacred_flame():
    fight = Fight(hero("Wizard", 5, spells=["fireball"]), hero("Cleric", spells=["sacred-flame"]))
    one, other = fight.add("ogre", 2)
    fight.act("Sam", 1, "spell:fireball", one, other, faces=[SAFE, *[3] * 7, 6, 20, 1])
    assert [foe.hp for foe in fight.state.foes.values()] == [59 - 13, 59 - 27]
    fight.act("Sam", 2, "spell:sacred-flame", one, faces=[8, 20])
    assert fight.state.foes[one].hp == 59 - 13


def test_a_held_foe_is_critically_hit_from_close_by_and_repeats_its_save():
    fight = Fight(hero("Wizard", 3, spells=["hold-person", "shocking-grasp"]))
    [thug] = fight.add("thug")
    fight.start()
    fight.act("Sam", 1, "spell:hold-person", thug, faces=[SAFE, 1])
    fight.act("Sam", 1, "spell:shocking-grasp", thug, faces=[12, 12, 1, 1])
    assert fight.last.verdict == "Critical hit, 2 damage."
    fight.next_turn()
    assert "incapacitated" in fight.cannot("Sam", thug, "action/mace", 1)
    fight.next_turn(faces=[20])
    assert (fight.effects(thug), fight.sheet(1).lasting) == ([], {})


def test_only_the_caster_of_a_cloud_concentrates():
    fight = Fight(hero("Wizard", 5, spells=["stinking-cloud"]))
    ogres = fight.add("ogre", 2)
    fight.act("Mara", 1, "spell:stinking-cloud")
    [cloud] = fight.creature(1).running
    fight.act("Sam", 1, f"effect:{cloud.key}", *ogres, faces=[1, 1])
    holders = [fight.sheet(1), *fight.state.foes.values()]
    assert [any(e.step is None for e in h.lasting.values()) for h in holders] == [
        True,
        False,
        False,
    ]


def test_a_spell_is_refused_too_many_targets_or_too_low_a_slot():
    fight = Fight(hero("Wizard", 5, spells=["hold-person"]))
    thugs = fight.add("thug", 2)
    assert "1 target at most" in fight.cannot("Mara", 1, "spell:hold-person", *thugs)
    assert "no such slot" in fight.cannot("Mara", 1, "spell:hold-person", thugs[0], slot="1")
    fight.act("Mara", 1, "spell:hold-person", *thugs, slot="3")
    assert fight.sheet(1).slots_used == {"3": 1}


def test_effects_stay_behind_when_the_party_comes_home():
    assert not any(sheet.lasting for sheet in homecoming(blessed().state).sheets.values())


def test_an_affliction_that_helps_attacks_helps_a_spells_too():
    sheet = hero("Wizard", spells=["fire-bolt"], int=9)
    sheet.afflictions["Focused"] = "aim"
    fight = Fight(sheet)
    fight.act("Mara", 1, "spell:fire-bolt", faces=[10, 1])
    assert fight.last.verdict == "14 to hit, 1 damage."


@pytest.mark.parametrize(
    ("spell", "note"),
    [("fireball", "a DC 13 check"), ("cure wounds", "not on this class’s list"), ("shatter", "")],
)
def test_a_scroll_says_when_its_reader_may_not_be_up_to_it(spell, note):
    fight = Fight(hero("Wizard", 3))
    fight.tap("Sam", "job.find", character=1, name=f"scroll of {spell}")
    [scroll] = fight.sheet(1).items
    fight.act("Mara", 1, f"item:{scroll}")
    assert ("(scroll)" in fight.told, note in fight.told, fight.sheet(1).items) == (True, True, {})
    assert ("scroll cannot" in fight.told or "is lost unless" in fight.told) == bool(note)
