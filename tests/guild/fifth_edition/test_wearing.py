import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition import checks, equipment, inventory, loot, slots, wearing
from guild.fifth_edition.checks import Test as Roll
from guild.fifth_edition.model import Item
from guild.fifth_edition.numbers import Numbers
from guild.headquarters.actions.shopping import can_be_silvered
from guild.headquarters.rules import stores
from tests.guild.fifth_edition.cast import character


def find(sheet, *names):
    return [inventory.put(sheet, item) for name in names for item in loot.read(name).items]


def wear(sheet, *names):
    for key in (keys := find(sheet, *names)):
        wearing.wear(sheet, key, on=True)
    return keys


def edge(sheet, ability, skill=""):
    return checks.leaning(Numbers(sheet), Roll("check", ability, skill)).edge


@pytest.mark.parametrize(
    ("race", "strength", "armour", "stealth", "speed"),
    [
        ("Tiefling", 10, "chain mail", "disadvantage", 20),
        ("Tiefling", 13, "chain mail", "disadvantage", 30),
        ("Dwarf", 10, "chain mail", "disadvantage", 25),
        ("Tiefling", 10, "mithral chain mail", "", 30),
    ],
)
def test_heavy_armour_is_noisy_and_slows_the_weak(race, strength, armour, stealth, speed):
    sheet = character(race, bare=True, str=strength)
    wear(sheet, armour)
    assert (edge(sheet, "dex", "stealth"), Numbers(sheet).speed) == (stealth, speed)


def test_a_wizard_only_carries_plate_and_is_hindered_if_they_wear_it():
    sheet = character(calling="Wizard", bare=True)
    find(sheet, "plate")
    assert (Numbers(sheet).armour_class, edge(sheet, "str")) == (10, "")
    told = wearing.wear(sheet, "plate", on=True)
    assert told[1] == "Armour class 18."
    assert told[2].startswith("Untrained: no spells")
    assert edge(sheet, "str") == "disadvantage"
    assert Numbers(sheet).rules.about("casting").doing("block")


def test_one_suit_is_worn_and_taking_it_off_puts_on_no_other():
    sheet = character(calling="Cleric", bare=True)
    for base in ("scale-mail", "leather"):
        inventory.add_goods(sheet, base)
    find(sheet, "half plate")
    assert Numbers(sheet).outfit.suit == "scale-mail"
    assert "Now only carried: Scale mail." in wearing.wear(sheet, "half-plate", on=True)
    wearing.wear(sheet, "half-plate", on=False)
    assert (Numbers(sheet).armour_class, wearing.wear(sheet, "leather", on=False)) == (10, [])


def test_a_greatsword_slings_the_shield_and_the_shield_puts_it_away():
    sheet = character(calling="Cleric", bare=True)
    wear(sheet, "shield", "greatsword")
    assert Numbers(sheet).armour_class == 10
    wearing.wear(sheet, "shield", on=True)
    assert (Numbers(sheet).armour_class, Numbers(sheet).outfit.weapons) == (12, ())


def test_nobody_has_a_third_hand():
    sheet = character(bare=True)
    wear(sheet, "dagger")
    find(sheet, "handaxe")
    wearing.wear(sheet, "handaxe", on=True, second=True)
    assert Numbers(sheet).outfit.keys == {"dagger", "handaxe"}
    (staff,) = wear(sheet, "Staff of Fire")
    assert Numbers(sheet).outfit.keys == {"dagger", staff}
    wear(sheet, "shield")
    assert Numbers(sheet).outfit.keys == {"dagger", "shield"}
    wearing.wear(sheet, staff, on=True)
    assert Numbers(sheet).outfit.keys == {staff, "shield"}
    wearing.wear(sheet, "dagger", on=True)
    assert Numbers(sheet).outfit.keys == {"dagger", "shield"}


def test_magic_works_once_it_is_both_worn_and_attuned():
    sheet = character(calling="Wizard", bare=True)
    (cloak,) = wear(sheet, "Cloak of Protection")
    assert Numbers(sheet).armour_class == 10
    wearing.attune(sheet, cloak, on=True)
    assert Numbers(sheet).armour_class == 11
    cloak = inventory.move(sheet, inventory.move(sheet, cloak, "stowed"), "carried")
    assert (Numbers(sheet).armour_class, sheet.items[cloak].attuned) == (10, True)
    wear(sheet, "Demon Armor")
    assert Numbers(sheet).armour_class == 18


def test_at_most_three_different_things_are_attuned():
    sheet = character(bare=True)
    *three, twin, fourth, bag = find(
        sheet, "Wand of Web", "Sun Blade", "2 rings of protection", "Flame Tongue", "Bag of Holding"
    )
    for key in three:
        wearing.attune(sheet, key, on=True)
    for key, why in ((twin, "one of those"), (fourth, "give up Wand of Web"), (bag, "needs no")):
        with pytest.raises(Refusal, match=why):
            wearing.attune(sheet, key, on=True)
    wearing.attune(sheet, three[0], on=False)
    assert wearing.attune(sheet, fourth, on=True)


def test_charges_do_not_stack_but_potions_and_spare_weapons_do():
    sheet = character(bare=True)
    wear(sheet, "dagger")
    find(
        sheet, "dagger", "Wand of Secrets", "Wand of Secrets", "healing potion", "Potion of healing"
    )
    counts = {key: item.count for key, item in sheet.items.items()}
    assert counts == {
        "dagger": 2,
        "wand-of-secrets": 1,
        "wand-of-secrets-2": 1,
        "healing-potion": 2,
    }
    assert Numbers(sheet).outfit.weapons == ("dagger",)


def test_what_version_1_stored_is_still_a_potion_and_still_silvered():
    potion = Item(name="Healing potion", base="healing-potion", worth=0)
    assert equipment.magic_of(potion).actions[0].heal == "2d4+2"
    dagger = Item(name="Silvered dagger", base="dagger")
    assert (equipment.is_silvered(dagger), can_be_silvered(dagger)) == (True, False)


def test_darts_get_a_die_a_handful_at_a_time_and_are_topped_up_at_a_handfuls_price():
    sheet = character(bare=True)
    inventory.add_goods(sheet, "dart", 13)
    for _ in range(2):
        inventory.count_by_die(sheet, "dart")
    handful, spares = sheet.items.values()
    assert (handful.supply.die, spares.count, slots.carried(sheet).total) == ("d12", 3, 3)
    handful.supply.die = "empty"
    inventory.count_by_die(sheet, "dart")
    assert spares.supply.die == "d4"
    prices = {key: line.copper for key, line in stores.top_ups(sheet).items()}
    assert prices == {"dart": 50, "dart-2": 40}
    inventory.refill(sheet, "dart-2")
    assert slots.carried(sheet).items == {"dart": 2, "dart-2": 2}


def test_magic_darts_keep_their_worth_and_are_not_for_sale():
    sheet = character(bare=True)
    find(sheet, "3 darts +1")
    inventory.count_by_die(sheet, "dart")
    darts = sheet.items["dart"]
    assert (darts.worth * darts.count, stores.top_ups(sheet)) == (1200, {})
