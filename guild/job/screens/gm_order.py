"""The GM's turn order. Each character and foe in it opens its own panel."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Leaf, Stack
from guild.job.screens.board import Board
from guild.job.screens.fighters import FoeView
from guild.sheet.screens.parts import Vitals

_LIST = (("role", "list"), ("aria-label", "Initiative"))


class Place(NamedTuple):
    """Where somebody stands in the order."""

    initiative: int
    has_turn: bool
    is_next: bool


class CharacterRow(NamedTuple):
    character: int
    place: Place
    vitals: Vitals


class MobRow(NamedTuple):
    """A lone foe is a mob of one."""

    name: str
    place: Place
    hidden: bool
    foes: tuple[FoeView, ...]


def regions(board: Board, reader: int | None) -> tuple[Stack, ...]:
    rows = tuple(_rows(board, reader))
    return (Stack("job-fighters", rows, "turn-order", "div", _LIST),) if rows else ()


def _rows(board: Board, reader: int | None) -> Iterator[Leaf]:
    following = board.following(reader) if board.turn else None
    vitals = {str(card.character): card.vitals for card in board.cards}
    for each in board.known_to(reader):
        place = Place(each.initiative, each is board.turn, each is following)
        if each.key in vitals:
            row = CharacterRow(int(each.key), place, vitals[each.key])
            yield Leaf(f"order-{each.key}", "guild/job/gm_order.html:character", row)
        else:
            foes = tuple(board.foe(key, reader) for key in each.keys)
            mob = MobRow(each.name, place, each.hidden, foes)
            yield Leaf(f"order-{each.key}", "guild/job/gm_order.html:mob", mob)
