import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition import checks, inventory
from guild.fifth_edition.checks import Test as Roll
from guild.fifth_edition.model import Item
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import FLASKS
from tests.guild.fifth_edition.cast import character


def slots_for(tokens=0, **goods):
    sheet = character(bare=True)
    sheet.tokens_carried = tokens
    for base, count in goods.items():
        inventory.add_goods(sheet, base, count)
    return Numbers(sheet).load.total


@pytest.mark.parametrize(
    ("race", "strength", "slots"),
    [("Tiefling", 10, 18), ("Tiefling", 12, 19), ("Tiefling", 8, 17), ("Gnome", 10, 15)],
)
def test_capacity_is_the_sizes_base_plus_strength(race, strength, slots):
    assert Numbers(character(race, str=strength)).capacity == slots


@pytest.mark.parametrize(
    ("goods", "slots"),
    [
        ({"battleaxe": 1}, 3),
        ({"shortsword": 1}, 2),
        ({"dagger": 1}, 1),
        ({"candle": 5}, 1),
        ({"candle": 6}, 2),
        ({"ration": 5, "water": 5, "coin": 100}, 0),
        ({"ration": 6}, 1),
        ({"tokens": 100}, 0),
        ({"tokens": 200}, 1),
        ({"coin": 200}, 1),
        ({"coin": 60, "tokens": 41}, 1),
        ({"javelin": 4}, 3),
        ({"javelin": 6}, 6),
        ({"leather": 1}, 3),
        ({"breastplate": 1}, 6),
        ({"plate": 1, "shield": 1}, 11),
    ],
)
def test_what_things_take(goods, slots):
    assert slots_for(**goods) == slots


def test_the_six_flasks():
    sizes = [(flask.die, flask.slots) for flask in FLASKS.values()]
    assert sizes == [("d4", 1), ("d6", 1), ("d8", 2), ("d10", 3), ("d12", 3), ("d20", 4)]


def test_exactly_full_is_fine_and_one_more_is_encumbered():
    sheet = character(bare=True)
    inventory.add_goods(sheet, "torch", 18)
    assert not Numbers(sheet).encumbered
    inventory.put(sheet, Item(name="Goose"))
    numbers = Numbers(sheet)
    assert numbers.speed == 15
    assert checks.leaning(numbers, Roll("save", "con")).why == "Disadvantage: Encumbered."
    assert checks.leaning(numbers, Roll("check", "int", "athletics")).edge == ""


@pytest.mark.parametrize("place", ["stowed", "home"])
def test_only_what_is_carried_counts(place):
    sheet = character(bare=True)
    inventory.add_goods(sheet, "torch", 10)
    away = inventory.move(sheet, "torch", place, 7)
    assert Numbers(sheet).load.total == 3
    inventory.move(sheet, away, "carried")
    assert [item.count for item in sheet.items.values()] == [10]


def test_a_flask_holds_one_liquid_and_no_more_than_its_size():
    sheet = character(bare=True)
    key = inventory.add_flask(sheet, "Medium")
    inventory.refill(sheet, key, "d6", "Antitoxin")
    with pytest.raises(Refusal, match="cannot be mixed"):
        inventory.refill(sheet, key, "d8", "Basic healing")
    with pytest.raises(Refusal, match="d8 at most"):
        inventory.refill(sheet, key, "d10")
    inventory.refill(sheet, key)
    assert sheet.items[key].supply.die == "d8"
