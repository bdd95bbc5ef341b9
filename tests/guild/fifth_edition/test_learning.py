import json
import subprocess
import sys
from itertools import product

import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition import casting, features, growth, learning, library, pools, spellbook
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import CharacterClass
from guild.fifth_edition.srd import ABILITIES, CLASSES, RACES
from guild.fifth_edition.vocabulary.entries import Spell
from guild.sheet.screens import parts
from guild.sheet.screens.powers import powers
from tests.guild.fifth_edition.cast import character
from tests.support.server import CHECKOUT

INVOCATIONS = "feature:warlock.eldritch-invocations"


def spells(*names):
    return [f"spell:{name}" for name in names]


def held(sheet):
    return {each.key.removeprefix("feature:") for each in features.held(sheet)}


def ways(sheet, spends=""):
    found = spellbook.castable(sheet, features.held(sheet))
    return {each.key.removeprefix("spell:"): each for each in found if each.spends == spends}


def picks(sheet, key):
    return list(learning.selection(sheet, key).picks)


def choose(sheet, key, chosen, homebrew=library.NONE):
    return learning.choose(sheet, key, chosen, homebrew)


def two_classes(first, levels, second, more, **rolled):
    sheet = character("Human", first, levels, **rolled)
    growth.add_second_class(sheet, CLASSES[second].facts, CLASSES[second].archetypes[0])
    for _ in range(more):
        growth.level_up(sheet, career=1)
    return sheet


@pytest.mark.parametrize(("race", "calling"), list(product(RACES, CLASSES)))
def test_every_race_and_class_is_ready_and_legal_at_every_level(race, calling):
    sheet, before = character(race, calling, int=16, wis=16, cha=16), {}
    for level in range(1, 21):
        if level > 1:
            growth.level_up(sheet)
        found, known = learning.selections(sheet), spellbook.repertoire(sheet)
        for key, each in found.items():
            assert len(set(each.picks)) == (0 if each.kind == "copied" else each.most), (level, key)
            if each.kind in ("cantrips", "known", "book") and key in before:
                assert set(each.picks) >= set(before[key].picks), (level, key)
        own, numbers = known.classes[0], Numbers(sheet)
        highest = max(map(numbers.slot_level, numbers.spell_slots), default=0)
        for key in (*own.caster.cantrips, *own.known, *own.prepared):
            spell = library.find(key, Spell)
            assert spell.level <= highest
            assert calling in spell.classes or key in own.caster.listed
        assert max((way.spell.level for way in known.castable if way.ready), default=0) >= highest
        assert all(each.feature.level <= level for each in numbers.features)
        assert len(held(sheet)) == len(numbers.features)
        before = found


@pytest.mark.parametrize("calling", CLASSES)
def test_saving_the_suggestions_changes_nothing(calling):
    sheet = character("Elf", calling, 20)
    before = ways(sheet), held(sheet)
    for key, each in learning.selections(sheet).items():
        choose(sheet, key, each.picks)
    assert (ways(sheet), held(sheet)) == before
    assert all(each.chosen for each in learning.selections(sheet).values())
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet


@pytest.mark.parametrize("calling", CLASSES)
def test_each_ranked_spell_is_in_the_row_for_its_level(calling):
    ranked = casting.tradition_of(calling, CLASSES[calling].facts.casting).ranked
    assert bool(ranked) == (CLASSES[calling].facts.casting != "none")
    for level, row in enumerate(ranked):
        assert all(library.find(key, Spell).level == level for key in spells(*row))


def test_a_sheet_reads_only_the_files_of_its_own_spells():
    script = """
from guild.fifth_edition import library, spellbook
from guild.sheet.screens.powers import powers
from tests.guild.fifth_edition.cast import character
read, files, own = library._read, set(), set()
library._read = lambda kind, file: files.add((kind, file)) or read(kind, file)
for calling in ("Fighter", "Cleric", "Warlock"):
    own |= {way.key[6] for way in spellbook.castable(character("Human", calling, 3), ())}
    assert {file for kind, file in files if kind == "spell"} == own, calling
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, check=False).returncode == 0


def test_features_come_from_race_subrace_class_and_an_archetype_once_it_arrives():
    sheet = character("Dwarf", "Fighter", 2)
    assert {"dwarf.dwarven-toughness", "fighter.action-surge"} <= held(sheet)
    assert "fighter.improved-critical" not in held(sheet)
    growth.level_up(sheet)
    assert "fighter.improved-critical" in held(sheet)


def test_an_option_needs_its_level_and_what_it_requires():
    sheet = character("Human", "Warlock", 5)
    blade = ["feature:warlock.thirsting-blade"]
    for key in (*blade, "feature:warlock.witch-sight", "feature:fighting-style.archery"):
        with pytest.raises(Refusal, match="not on offer"):
            choose(sheet, INVOCATIONS, [key])
    choose(sheet, "feature:warlock.pact-boon", ["feature:warlock.pact-of-the-blade"])
    choose(sheet, INVOCATIONS, blade)
    assert "warlock.thirsting-blade" in held(sheet)
    assert "guidance" not in ways(sheet)
    told = choose(sheet, "feature:warlock.pact-boon", ["feature:warlock.pact-of-the-tome"])
    assert "warlock.thirsting-blade" not in held(sheet)
    assert told[1] == "Eldritch Invocations: Agonizing Blast."
    assert ways(sheet)["guidance"].ability == "cha"
    choose(sheet, "cantrips-0", spells("chill-touch"))
    assert "warlock.agonizing-blast" not in held(sheet)


def test_a_fighting_style_is_from_the_class_s_own_few_and_never_taken_twice():
    sheet = two_classes("Fighter", 1, "Paladin", 2)
    assert {"fighting-style.defense", "fighting-style.dueling"} <= held(sheet)
    for style in ("archery", "defense"):
        with pytest.raises(Refusal, match="not on offer"):
            choose(sheet, "feature:paladin.fighting-style", [f"feature:fighting-style.{style}"])


def test_expertise_needs_proficiency_and_counts_what_was_set_by_hand():
    sheet = character("Human", "Rogue")
    growth.choose_skills(sheet, ["stealth", "insight", "athletics", "deception"])
    sheet.skills["athletics"] = 2
    assert picks(sheet, "feature:rogue.expertise") == ["athletics", "stealth"]
    with pytest.raises(Refusal, match="Arcana is not on offer"):
        choose(sheet, "feature:rogue.expertise", ["arcana"])
    choose(sheet, "feature:rogue.expertise", ["athletics", "insight"])
    assert [Numbers(sheet).training(key) for key in ("insight", "stealth")] == [2, 1]


def test_extra_attack_and_channel_divinity_do_not_add_up():
    assert Numbers(two_classes("Fighter", 5, "Ranger", 5)).rules.about("attacks").least == 2
    numbers = Numbers(two_classes("Paladin", 3, "Cleric", 6))
    shared = "feature:cleric.channel-divinity"
    found = pools.of_features(numbers)
    assert {key: found[key].most for key in found if "channel" in key} == {shared: 2}
    weapon = next(each for each in numbers.features if each.key.endswith("sacred-weapon"))
    assert weapon.feature.actions[0].spends == shared


def test_two_casting_classes_each_learn_as_if_alone_and_have_their_own_dc():
    sheet = two_classes("Wizard", 2, "Cleric", 1, int=15, wis=9)
    numbers, found = Numbers(sheet), learning.selections(sheet)
    assert numbers.spell_slots == {"1": 4, "2": 2}
    assert max(way.spell.level for way in ways(sheet).values()) == 1
    assert (found["prepared-0"].most, found["prepared-1"].most) == (5, 1)
    assert {each.name: each.dc for each in parts.magic(numbers).casters} == {
        "Wizard": 13,
        "Cleric": 10,
    }
    assert [ways(sheet)[key].ability for key in ("sleep", "bless", "light")] == [
        "int",
        "wis",
        "int",
    ]


def test_wizard_as_a_second_class_teaches_no_weapons():
    numbers = Numbers(two_classes("Druid", 1, "Wizard", 1))
    assert not numbers.wields("light-crossbow")
    assert Numbers(character("Human", "Wizard")).wields("light-crossbow")


def test_a_maximum_set_by_hand_rises_with_a_level():
    sheet = character(con=14)
    growth.override(sheet, "max_hp", 7)
    assert growth.level_up(sheet) == ["8 more hit points."]
    assert (sheet.hp, Numbers(sheet).max_hp) == (15, 15)


@pytest.mark.parametrize(
    ("calling", "level", "score", "most"),
    [("Cleric", 1, 16, 4), ("Druid", 1, 8, 1), ("Paladin", 3, 14, 3), ("Wizard", 3, 10, 3)],
)
def test_the_number_prepared_is_the_modifier_and_the_level_or_half(calling, level, score, most):
    sheet = character("Dragonborn", calling, level, int=score, wis=score, cha=score)
    assert learning.selection(sheet, "prepared-0").most == most


def test_a_place_left_empty_stays_so_and_a_level_fills_only_its_own():
    sheet = character("Dragonborn", "Cleric", 2, wis=14)
    assert ways(sheet)["bless"].ready
    with pytest.raises(Refusal, match="Bless is not on offer"):
        choose(sheet, "prepared-0", spells("bless"))
    with pytest.raises(Refusal, match=r"at most 4\. Untick 1"):
        choose(
            sheet,
            "prepared-0",
            spells("bane", "command", "sanctuary", "healing-word", "detect-magic"),
        )
    choose(sheet, "prepared-0", spells("bane", "detect-magic"))
    assert picks(sheet, "prepared-0") == spells("bane", "detect-magic")
    assert choose(sheet, "prepared-0", spells("detect-magic", "bane")) == []
    growth.level_up(sheet)
    assert picks(sheet, "prepared-0") == spells("bane", "detect-magic", "healing-word")


def test_a_spellbook_has_two_for_each_level_and_whatever_is_copied_in():
    sheet = character("Human", "Wizard", 3)
    book = picks(sheet, "book-0")
    with pytest.raises(Refusal, match="at most 2 of level 2 or higher"):
        choose(sheet, "book-0", [*book[1:], "spell:web"])
    for key, spell in (("copied-0", "fireball"), ("copied-0", "bless"), ("prepared-0", "web")):
        with pytest.raises(Refusal, match="not on offer"):
            choose(sheet, key, spells(spell))
    choose(sheet, "copied-0", spells("web"))
    choose(sheet, "prepared-0", spells("web"))
    assert ways(sheet)["web"].ready
    growth.level_up(sheet)
    assert len(spellbook.repertoire(sheet).classes[0].book) == 13


@pytest.mark.parametrize(
    ("calling", "key", "ritual"),
    [
        ("Bard", "known-0", True),
        ("Cleric", "prepared-0", True),
        ("Sorcerer", "known-0", False),
        ("Paladin", "prepared-0", False),
    ],
)
def test_each_class_has_its_own_rule_for_rituals(calling, key, ritual):
    sheet = character("Human", calling, 2)
    assert "detect-magic" not in ways(sheet)
    choose(sheet, key, spells("detect-magic"))
    assert ways(sheet)["detect-magic"].ritual == ritual


def test_a_wizard_casts_rituals_from_the_book_unprepared():
    found = ways(character("Human", "Wizard"))
    assert (found["detect-magic"].ready, found["detect-magic"].ritual) == (False, True)
    assert "mage-armor" not in found


def test_spells_that_features_give():
    assert ways(character("Tiefling"))["thaumaturgy"].ability == "cha"
    assert ways(character("Elf"))["fire-bolt"].ability == "int"
    assert "lightning-bolt" in ways(character("Human", "Druid", 5))
    assert ways(character("Human", "Bard", 10))["revivify"].ability == "cha"
    warlock = character("Human", "Warlock", 11)
    assert ways(warlock)["fireball"].ready
    assert "circle-of-death" not in ways(warlock)
    assert not ways(warlock, "feature:warlock.mystic-arcanum-6")["circle-of-death"].ready
    warlock.careers[0].archetype = None
    assert "fireball" not in ways(warlock)


def test_a_mastered_spell_must_be_prepared_and_a_signature_spell_always_is():
    sheet = character("Human", "Wizard", 20)
    assert "shield" in ways(sheet, "feature:wizard.spell-mastery-1")
    choose(sheet, "prepared-0", spells("sleep"))
    assert not ways(sheet, "feature:wizard.spell-mastery-1")
    assert ways(sheet)["fireball"].ready
    shown = [each for group in powers(1, sheet).spells for each in group.powers]
    tags = [each.tags for each in shown if each.name == "Fireball"]
    assert tags == ["Signature Spell (first) · always ready"]


def test_a_feat_replaces_an_increase_once_and_if_its_score_is_met():
    grappler, sheet = "feature:feat.grappler", character(level=3, str=13)
    for unable in (character(level=3), character(level=2, str=13)):
        with pytest.raises(Refusal, match="cannot take that feat"):
            growth.level_up(unable, feat=grappler)
    growth.level_up(sheet, increase=("str", "str"), feat=grappler)
    assert (Numbers(sheet).scores["str"], "feat.grappler" in held(sheet)) == (13, True)
    assert grappler not in growth.feats(sheet, {})


def own(**entries):
    return {key.replace("_", ":own-"): json.dumps(each) for key, each in entries.items()}


HOMEBREW = own(
    feature_1={"name": "Recipes", "owner": "cook", "choice": {"group": "recipe"}},
    feature_2={"name": "Stew", "group": "recipe", "skills": ["nature"]},
    feature_3={"name": "Feast", "owner": "Cook", "level": 2, "listed": ["spell:bless"]},
    feature_4={"name": "Brawling", "group": "fighting-style"},
    spell_5={"name": "Simmer", "level": 1, "school": "evocation", "classes": ["Cook", "Cleric"]},
    spell_6={"name": "Salt", "level": 0, "school": "evocation", "classes": ["Cook"]},
)


def test_a_guild_s_own_class_has_its_features_slots_and_spells():
    cook = CharacterClass(name="Cook", casting="full", casting_ability="wis")
    scores = dict.fromkeys(ABILITIES, 12)
    sheet = growth.new_sheet(scores, RACES["Human"].facts, None, cook, None, homebrew=HOMEBREW)
    assert {key for key in held(sheet) if "own" in key} == {"own-1", "own-2"}
    assert (Numbers(sheet).training("nature"), Numbers(sheet).spell_slots) == (1, {"1": 2})
    assert (list(ways(sheet)), learning.selection(sheet, "prepared-0").most) == (
        ["own-6", "own-5"],
        2,
    )
    growth.level_up(sheet)
    assert "own-3" in held(sheet)
    assert ways(sheet)["bless"].ready
    features.take_homebrew(sheet, {k: v for k, v in HOMEBREW.items() if k != "feature:own-3"})
    assert "own-3" not in held(sheet)


def test_a_picked_entry_is_copied_follows_its_edits_and_outlasts_its_deletion():
    cleric, fighter = character(calling="Cleric"), character()
    choose(cleric, "prepared-0", ["spell:own-5"], HOMEBREW)
    choose(fighter, "feature:fighter.fighting-style", ["feature:own-4"], HOMEBREW)
    assert (list(cleric.homebrew), "own-4" in held(fighter)) == (["spell:own-5"], True)
    features.take_homebrew(cleric, own(spell_5={"name": "Boil", "level": 1, "school": "evocation"}))
    features.take_homebrew(cleric, {})
    assert ways(cleric)["own-5"].spell.name == "Boil"
