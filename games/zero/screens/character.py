"""What a player writes about a character, as it is shown and as it is edited."""

from functools import cache
from typing import NamedTuple

from games.zero.rules import ideas
from games.zero.rules.characters import DESCRIPTION_LIMIT, usual_split
from games.zero.rules.state import TRAITS, Character, Trait, starting_health, starting_power


class Score(NamedTuple):
    trait: Trait
    points: int


class Profile(NamedTuple):
    number: int
    name: str
    description: str
    traits: tuple[Score, ...]
    first_bonus: str
    second_bonus: str


class Split(NamedTuple):
    """A usual way to share out the points, and the Health and Power Points that follow."""

    best: Trait
    traits: tuple[Score, ...]
    health: int
    power: int


class Advice(NamedTuple):
    """The suggestions in the form."""

    splits: tuple[Split, ...]
    # What the form for a new character starts with.
    traits: tuple[Score, ...]
    classes: tuple[str, ...]
    knacks: tuple[str, ...]
    description_limit: int


def _scores(traits: dict[Trait, int]) -> tuple[Score, ...]:
    return tuple([Score(trait, traits[trait]) for trait in TRAITS])


def profile(character: Character) -> Profile:
    return Profile(
        number=character.number,
        name=character.name,
        description=character.description,
        traits=_scores(character.traits),
        first_bonus=character.bonus[0],
        second_bonus=character.bonus[1],
    )


def _split(best: Trait) -> Split:
    traits = usual_split(best)
    return Split(best, _scores(traits), starting_health(traits), starting_power(traits))


@cache
def advice() -> Advice:
    splits, people = tuple(map(_split, TRAITS)), ideas.people()
    classes = tuple(calling.name for calling in people.callings)
    return Advice(splits, splits[0].traits, classes, people.knacks, DESCRIPTION_LIMIT)
