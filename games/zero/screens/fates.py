"""What has become of a character: their fate, last words and epilogue."""

from functools import cache
from typing import NamedTuple

from games.zero.rules import ideas
from games.zero.rules.ending import EPILOGUE_LIMIT, Depart
from games.zero.rules.legends import UNDECIDED, fate_of
from games.zero.rules.state import DIED, Character


class FateChoice(NamedTuple):
    fate: str
    told: str


class FateView(NamedTuple):
    number: int
    name: str
    fate: str
    # The fate in words, to follow the name.
    told: str
    dead: bool
    last_words: str
    unspoken: bool
    epilogue: str
    epilogue_limit: int
    # Empty if the fate cannot be changed.
    choices: tuple[FateChoice, ...]


def fate(character: Character) -> FateView:
    return FateView(
        character.number,
        character.name,
        character.fate,
        fate_of(character),
        character.fate == DIED,
        character.parting_words,
        character.unspoken,
        character.epilogue,
        EPILOGUE_LIMIT,
        () if Depart.character_error(character) else _choices(),
    )


@cache
def _choices() -> tuple[FateChoice, ...]:
    fates = ideas.people().fates
    return tuple(FateChoice(key, told) for key, told in fates.items() if key != UNDECIDED)
