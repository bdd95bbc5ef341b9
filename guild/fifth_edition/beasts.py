"""The shapes that a druid or a spell can give."""

from functools import cache

from games.engine.content import Content, load
from guild.fifth_edition.srd import FOLDER


class Shape(Content):
    key: str
    name: str
    cr: float
    hp: int


class _Index(Content):
    shapes: tuple[Shape, ...]


@cache
def shapes() -> tuple[Shape, ...]:
    """The best first. It is an index, since reading every stat block would hold up a tap."""
    return load(FOLDER / "beasts.toml", _Index).shapes
