"""The wording of suggested costs and of ideas."""

from collections.abc import Sequence
from functools import cache

from games.engine.content import Content, load
from games.ez.rules.premises import CONTENT


class Prompts(Content):
    # Each by kind. The names in braces are filled in from the table's own play.
    costs: dict[str, tuple[str, ...]]
    ideas: dict[str, tuple[str, ...]]


@cache
def prompts() -> Prompts:
    return load(CONTENT / "prompts.toml", Prompts)


def in_turn(options: Sequence[str], turn: int) -> str:
    """A choice that is varied and yet the same on every drawing, as a random one would not be."""
    return options[turn % len(options)]
