from collections import Counter
from itertools import product

import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition import growth, inventory, kits
from guild.fifth_edition.attacks import attacks
from guild.fifth_edition.catalogue import ARMOUR, GOODS, WEAPONS
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import CharacterClass, Race
from guild.fifth_edition.srd import ABILITIES, CLASSES, EFFECTS, HARM_TABLES, RACES, SKILLS
from guild.sheet.screens.whole import sheet_view
from tests.guild.fifth_edition.cast import character, showing


@pytest.mark.parametrize(("race", "calling"), list(product(RACES, CLASSES)))
def test_every_pairing_gives_a_valid_sheet_at_levels_1_5_and_20(race, calling):
    sheet = character(race, calling, str=8, dex=18)
    assert not Numbers(sheet).encumbered
    assert len(sheet.skills) == len(growth.skill_picks(sheet))
    for level, proficiency in ((1, 2), (5, 3), (20, 6)):
        while sheet.level < level:
            growth.level_up(sheet)
        numbers = Numbers(sheet)
        assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
        assert numbers.proficiency == proficiency
        assert sheet.hp == numbers.max_hp >= 4 * level
        assert sum(numbers.hit_dice.values()) == level
        champion = ("str", "con") if (calling, level) == ("Barbarian", 20) else ()
        assert all(8 <= n <= 20 + 4 * (key in champion) for key, n in numbers.scores.items())
        assert sheet_view(Numbers(sheet)) in {sheet_view(Numbers(sheet))}


def test_the_content_is_whole_and_refers_only_to_itself():
    assert (len(RACES), len(CLASSES), len(SKILLS), len(WEAPONS), len(ARMOUR)) == (9, 12, 18, 37, 13)
    assert sum(row.faces for row in HARM_TABLES.afflictions) == 100
    assert {row.effect for row in HARM_TABLES.afflictions} <= set(EFFECTS)
    assert {key for good in GOODS.values() for key in good.contents} <= set(GOODS)
    assert all(GOODS[weapon.fires].ammunition for weapon in WEAPONS.values() if weapon.fires)
    for entry in CLASSES.values():
        assert set(entry.facts.skill_options) <= set(SKILLS)
        assert set(entry.facts.weapons) <= {"simple", "martial", *WEAPONS}
        assert entry.facts.kit in kits.KITS


def test_a_homebrew_race_and_class_need_only_names():
    race, calling = Race(name="Owlfolk", size="Tiny"), CharacterClass(name="Cook", kit="gone")
    sheet = growth.new_sheet(dict.fromkeys(ABILITIES, 10), race, None, calling, None)
    assert sheet_view(Numbers(sheet)).vitals.identity == "Owlfolk Cook 1"
    assert Numbers(sheet).load.total <= Numbers(sheet).capacity == 9


def test_a_rise_in_constitution_applies_to_past_levels():
    sheet = character("Dwarf", level=3, con=12)
    assert sheet.hp == 10 + 6 + 6 + 3 * (2 + 1)
    growth.level_up(sheet, increase=("con", "con"), dice=showing(1))
    assert sheet.hp == 10 + 6 + 6 + 1 + 4 * (3 + 1)


def test_an_increase_stops_at_20_and_comes_only_when_due():
    with pytest.raises(Refusal, match="cannot pass 20"):
        growth.level_up(character("Human", level=3, str=18), increase=("str", "str"))
    with pytest.raises(Refusal, match="no ability increase"):
        growth.level_up(character(), increase=("str", "dex"))
    with pytest.raises(Refusal, match="nothing higher"):
        growth.level_up(character(level=20))


@pytest.mark.parametrize(
    ("first", "second", "slots"),
    [
        (("Wizard", 5), None, {"1": 4, "2": 3, "3": 2}),
        (("Paladin", 1), None, {}),
        (("Paladin", 5), ("Fighter", 2), {"1": 4, "2": 2}),
        (("Paladin", 5), ("Wizard", 1), {"1": 4, "2": 2}),
        (("Paladin", 3), ("Ranger", 3), {"1": 4, "2": 2}),
        (("Warlock", 11), ("Bard", 1), {"1": 2, "pact": 3}),
    ],
)
def test_spell_slots_alone_multiclassed_and_by_pact(first, second, slots):
    sheet = character(calling=first[0], level=first[1])
    if second:
        growth.add_second_class(sheet, CLASSES[second[0]].facts, None)
        for _ in range(second[1]):
            growth.level_up(sheet, career=1)
    assert Numbers(sheet).spell_slots == slots


def test_a_second_class_brings_no_saves_or_gear_and_pools_hit_dice():
    sheet = character()
    items = dict(sheet.items)
    growth.add_second_class(sheet, CLASSES["Rogue"].facts, None)
    growth.level_up(sheet, career=1)
    numbers = Numbers(sheet)
    assert (numbers.save("dex"), numbers.max_hp, len(sheet.skills)) == (0, 15, 3)
    assert (numbers.hit_dice, sheet.items) == ({"d10": 1, "d8": 1}, items)


@pytest.mark.parametrize(
    ("calling", "worn", "armour_class"),
    [
        ("Wizard", [], 13),
        ("Rogue", ["leather"], 14),
        ("Cleric", ["scale-mail", "shield"], 18),
        # The Defense fighting style adds 1.
        ("Fighter", ["plate"], 19),
        ("Barbarian", ["shield"], 17),
        ("Monk", [], 14),
        # Untrained, they only carry it.
        ("Monk", ["shield"], 14),
        ("Sorcerer", [], 16),
    ],
)
def test_armour_class(calling, worn, armour_class):
    sheet = character(calling=calling, bare=True, dex=16, con=14, wis=12)
    for base in worn:
        inventory.add_goods(sheet, base)
    assert Numbers(sheet).armour_class == armour_class


def test_a_weapon_uses_the_right_ability_and_proficiency():
    sheet = character(calling="Wizard", bare=True, str=12, dex=16)
    for base in ("dagger", "longsword", "longbow"):
        inventory.add_goods(sheet, base)
    found = attacks(Numbers(sheet))
    assert [(found[key].bonus, found[key].damage) for key in sheet.items] == [
        (5, "1d4+3 piercing"),
        (1, "1d8+1 slashing"),
        (3, "1d8+3 piercing"),
    ]


def owned(sheet):
    return sum((Counter({item.base: item.count}) for item in sheet.items.values()), Counter())


@pytest.mark.parametrize("calling", CLASSES)
def test_changing_the_starting_kit_gains_nothing_and_keeps_purchases(calling):
    sheet = character(calling=calling)
    inventory.add_goods(sheet, "torch", 3)
    before, first = owned(sheet), sheet.kit
    kits.choose(sheet, [options[-1].key for options in kits.choices(sheet)])
    assert owned(sheet) != before
    kits.choose(sheet, first)
    assert owned(sheet) == before


def test_a_cleric_needs_proficiency_for_the_warhammer():
    assert "warhammer" in dict(kits.choices(character("Dwarf", "Cleric"))[0])
    elf = character("Elf", "Cleric")
    with pytest.raises(Refusal, match="class's options"):
        kits.choose(elf, ["warhammer", *elf.kit[1:]])


def test_skills_come_from_the_class_list_unless_the_race_frees_some():
    chosen = ["arcana", "stealth", "athletics", "history"]
    half_elf = character("Half-Elf")
    growth.choose_skills(half_elf, chosen)
    assert list(half_elf.skills) == chosen
    with pytest.raises(Refusal, match="not on the class's list"):
        growth.choose_skills(half_elf, ["arcana", "stealth", "religion"])


def test_an_override_carries_through_and_can_be_lifted():
    sheet = character()
    growth.override(sheet, "str", 19)
    assert (Numbers(sheet).capacity, Numbers(sheet).save("str")) == (22, 6)
    growth.override(sheet, "str", None)
    assert Numbers(sheet).capacity == 18


@pytest.mark.parametrize(
    ("scores", "kit"),
    [
        ({"str": 15}, ("chain-mail", "longsword", "shield")),
        ({"dex": 15}, ("leather+longbow+arrows", "rapier", "shield")),
    ],
)
def test_a_fighter_starts_with_arms_that_suit_their_scores(scores, kit):
    assert character(**scores).kit[:3] == kit
