from pathlib import Path

import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition.srd import FLASKS
from guild.headquarters.rules import prices
from guild.headquarters.rules.elevation import elevation
from guild.headquarters.rules.house import House
from guild.headquarters.rules.plan import UPGRADES

EVERYTHING = House(frozenset(UPGRADES))

# Level, price and Training Room tier, from the table in One Shot One Guild.
LEVELS = [
    *((2, 3, 0), (3, 6, 0), (4, 12, 0)),
    *((5, 20, 1), (6, 28, 1), (7, 36, 1), (8, 60, 1)),
    *((9, 85, 2), (10, 130, 2), (11, 180, 2), (12, 235, 2)),
    *((13, 290, 3), (14, 340, 3), (15, 390, 3), (16, 550, 3)),
    *((17, 750, 4), (18, 960, 4), (19, 1310, 4), (20, 1700, 4)),
]


def with_tier(facility, tier):
    return House(frozenset(f"{facility}-{n}" for n in range(1, tier + 1)))


@pytest.mark.parametrize(("level", "price", "tier"), LEVELS)
def test_a_level_has_the_authors_price_and_needs_the_authors_tier(level, price, tier):
    assert prices.level_price(with_tier("training", tier), level) == price
    if tier:
        with pytest.raises(Refusal, match=UPGRADES[f"training-{tier}"].name):
            prices.level_price(with_tier("training", tier - 1), level)


def test_there_are_37_upgrades_for_370_points():
    assert (len(UPGRADES), sum(each.points for each in UPGRADES.values())) == (37, 370)


@pytest.mark.parametrize(
    ("facility", "benefit", "by_tier"),
    [
        ("training", "level_cap", [4, 8, 12, 16, 20]),
        ("barracks", "extra_places", [0, 1, 2, 3]),
        ("vault", "loot_percent", [10, 15, 20, 25]),
        ("recruiting", "pool_size", [4, 5, 6]),
        ("recruiting", "recruit_purse", [0, 9, 41]),
        ("herald", "extra_gold", [0, 2, 5]),
        ("stores", "stores_gold", [25, 100, 1500, 1500]),
        ("workshop", "flask_sizes", [0, 2, 4, 5, 6]),
        ("memorial", "legend_rerolls", [0, 0, 1]),
    ],
)
def test_a_higher_tier_replaces_a_number_or_keeps_it(facility, benefit, by_tier):
    houses = (with_tier(facility, tier) for tier in range(len(by_tier)))
    assert [getattr(house.benefits, benefit) for house in houses] == by_tier


def test_reputation_sets_the_exchange_rate():
    reputations = (0, 9, 10, 39, 40, 119, 120, 299, 300)
    rates = [House(reputation=each).gold_rate for each in reputations]
    assert rates == [10, 10, 12, 12, 15, 15, 20, 20, 25]


def test_a_fee_follows_the_level():
    assert [prices.fee(House(), n) for n in (1, 4, 5, 8, 9, 13, 17, 20)] == [
        1,
        1,
        3,
        3,
        10,
        25,
        60,
        60,
    ]


def test_filling_a_flask_costs_its_doses_at_the_grades_price():
    def fills(liquid):
        return [prices.fill_price(EVERYTHING, liquid, "empty", f.die) for f in FLASKS.values()]

    assert fills("Basic healing") == [2, 5, 9, 14, 20, 30]
    assert fills("Supreme healing") == [80, 200, 360, 560, 800, 1200]
    assert prices.fill_price(EVERYTHING, "Greater healing", "d6", "d10") == 36


def test_the_mentors_bench_halves_a_level_three_below_the_best_rounding_up():
    assert [prices.level_price(EVERYTHING, 2, best) for best in (4, 5)] == [3, 2]


def test_the_picture_gives_every_upgrade_a_room_of_its_own_inside_the_frame():
    drawn = elevation(EVERYTHING)
    left, top, width, height = map(int, drawn.box.split())
    assert {room.key for room in drawn.rooms} == {*UPGRADES, "hall-0", "stores-0"}
    assert len({(room.x, room.y) for room in drawn.rooms}) == 39
    assert all(left < r.x < left + width and top < r.y < top + height for r in drawn.rooms)


def test_the_manual_lists_every_upgrade_at_its_cost():
    manual = (Path(__file__).parents[3] / "docs" / "guild-headquarters.md").read_text("utf-8")
    assert [u.name for u in UPGRADES.values() if f"| {u.name} | {u.points} |" not in manual] == []
