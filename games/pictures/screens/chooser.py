"""A field for choosing one of a seat's pictures, or adding another."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.keepsakes import Keepsake
from games.pictures.rules.keys import album_of, usable


class Choice(NamedTuple):
    key: str
    name: str


class ChooserView(NamedTuple):
    base: str
    choices: tuple[Choice, ...]
    # None if there is no picture, or it is no longer the seat's.
    chosen: Choice | None


def chooser(
    keepsakes: tuple[Keepsake, ...],
    seat: int | None,
    base: str,
    chosen: str,
    drawn: Iterable[str] = (),
) -> ChooserView:
    """`drawn` are the keys of drawn pictures to offer after the seat's own."""
    offered = album_of(keepsakes, seat)
    for key in (chosen, *drawn):
        if key not in offered and (info := usable(key, (), seat)):
            offered[key] = info
    choices = {key: Choice(key, info.name or "Untitled") for key, info in offered.items()}
    return ChooserView(base, tuple(choices.values()), choices.get(chosen))
