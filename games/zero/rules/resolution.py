"""What the dice mean, and the exact odds of it."""

from collections.abc import Sequence
from functools import cache
from math import comb, perm
from typing import Literal, NamedTuple

from games.engine.dice import Face

STAR_FACES = (5, 6)
# Best first: a roll has one twist at most, and a good one outranks a bad.
PAIRS = (6, 5, 1, 2)


class Outcome(NamedTuple):
    stars: int
    # The face that made the twist.
    pair: int | None

    @property
    def twist(self) -> Literal["good", "bad"] | None:
        if self.pair is None:
            return None
        return "good" if self.pair in STAR_FACES else "bad"

    def beats(self, difficulty: int) -> bool:
        return self.stars >= difficulty


class Odds(NamedTuple):
    success: float
    good_twist: float
    bad_twist: float


def stars_in(faces: Sequence[int], power_points: int) -> int:
    return sum(map(faces.count, STAR_FACES)) + power_points


def resolve(faces: Sequence[int], power_points: int) -> Outcome:
    stars = stars_in(faces, power_points)
    return Outcome(stars, next((face for face in PAIRS if faces.count(face) > 1), None))


def mark(faces: Sequence[Face], outcome: Outcome) -> None:
    for face in faces:
        face.mark = "star" if face.value in STAR_FACES else ""
    for face in [each for each in faces if each.value == outcome.pair][:2]:
        face.mark = "star pair" if face.mark else "pair"


@cache
def odds(dice: int, stars_needed: int) -> Odds:
    rolls = 6**dice
    short = range(min(stars_needed, dice + 1))
    failures = sum(comb(dice, stars) * 2**stars * 4 ** (dice - stars) for stars in short)
    not_good, neither = _without_a_pair(dice, len(STAR_FACES)), _without_a_pair(dice, len(PAIRS))
    return Odds(1 - failures / rolls, 1 - not_good / rolls, (not_good - neither) / rolls)


def _without_a_pair(dice: int, faces: int) -> int:
    """How many rolls show each of so many chosen faces once at most."""
    return sum(
        comb(faces, shown) * perm(dice, shown) * (6 - faces) ** (dice - shown)
        for shown in range(min(faces, dice) + 1)
    )
