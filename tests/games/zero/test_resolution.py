from collections import Counter
from itertools import product

import pytest

from games.zero.rules.resolution import odds, resolve

# Dice: one star or more, two or more, a good twist, a bad twist.
TABLE = {
    1: (33.3, 0.0, 0.0, 0.0),
    2: (55.6, 11.1, 5.6, 5.6),
    3: (70.4, 25.9, 14.8, 14.8),
    4: (80.2, 40.7, 25.9, 24.1),
    5: (86.8, 53.9, 37.4, 30.2),
    6: (91.2, 64.9, 48.4, 32.3),
    7: (94.1, 73.7, 58.3, 30.9),
}


@pytest.mark.parametrize("dice", TABLE)
def test_the_odds_equal_the_known_table(dice):
    chances = (odds(dice, 1).success, *odds(dice, 2))
    assert tuple(round(100 * each, 1) for each in chances) == TABLE[dice]


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_odds_are_those_of_resolving_every_possible_roll(dice):
    outcomes = [resolve(faces, 0) for faces in product(range(1, 7), repeat=dice)]
    twists = Counter(each.twist for each in outcomes)
    for needed in (0, 1, 2):
        counted = (sum(each.beats(needed) for each in outcomes), twists["good"], twists["bad"])
        assert odds(dice, needed) == pytest.approx([each / 6**dice for each in counted])


@pytest.mark.parametrize(
    ("faces", "points", "stars", "twist"),
    [
        ((5, 6), 0, 2, None),
        ((1, 2), 0, 0, None),
        ((3, 3, 4, 4), 0, 0, None),
        ((2, 2, 2), 0, 0, "bad"),
        ((5, 5, 6, 6), 0, 4, "good"),
        ((1, 1, 2, 2, 5, 5), 0, 2, "good"),
        ((6,), 1, 2, None),
    ],
)
def test_only_matching_high_or_low_faces_twist_and_good_outranks_bad(faces, points, stars, twist):
    outcome = resolve(faces, points)
    assert (outcome.stars, outcome.twist) == (stars, twist)
