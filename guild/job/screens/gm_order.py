"""The GM's turn order. Each character and foe in it opens its own panel."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Stack
from guild.job.rules.state import Fighter
from guild.job.screens.board import Board
from guild.job.screens.fighters import FoeView
from guild.sheet.screens.parts import Vitals

_LIST = (("role", "list"), ("aria-label", "Initiative"))


class Place(NamedTuple):
    """Where somebody stands in the order."""

    initiative: int
    has_turn: bool
    is_next: bool


class Proxy(NamedTuple):
    player: str
    url: str


class CharacterRow(NamedTuple):
    character: int
    # None outside a fight. Then a player with no phone has a link to their screen instead.
    place: Place | None
    vitals: Vitals
    proxy: Proxy | None = None


class MobRow(NamedTuple):
    """A lone foe is a mob of one."""

    name: str
    place: Place
    hidden: bool
    foes: tuple[FoeView, ...]


def regions(board: Board, reader: int | None, base: str | None) -> tuple[Stack, ...]:
    """With a `base` for their links, the party is listed even outside a fight."""
    rows = (*(_at_ease(board, base) if base and not board.turn else ()), *_rows(board, reader))
    return (Stack("job-fighters", rows, "turn-order", "div", _LIST),) if rows else ()


def _at_ease(board: Board, base: str) -> Iterator[Leaf]:
    for card in board.cards:
        proxy = Proxy(card.player.name, f"{base}as/{card.player.seat}/") if card.by_proxy else None
        row = CharacterRow(card.character, None, card.vitals, proxy)
        yield Leaf(f"order-{card.character}", "guild/job/gm_order.html:character", row)


def _rows(board: Board, reader: int | None) -> Iterator[Leaf]:
    following = board.following(reader) if board.turn else None
    vitals = {str(card.character): card.vitals for card in board.cards}
    for each in board.known_to(reader):
        key, turns = each.keys[0], (each is board.turn, each is following)
        if key in vitals:
            yield _character(key, each.initiative, turns, vitals[key])
        else:
            yield _mob(key, each, turns, [board.foe(one, reader) for one in each.keys])


@memoised
def _character(key: str, initiative: int, turns: tuple[bool, bool], vitals: Vitals) -> Leaf:
    row = CharacterRow(int(key), Place(initiative, *turns), vitals)
    return Leaf(f"order-{key}", "guild/job/gm_order.html:character", row)


@memoised
def _mob(key: str, mob: Fighter, turns: tuple[bool, bool], foes: list[FoeView]) -> Leaf:
    row = MobRow(mob.name, Place(mob.initiative, *turns), mob.hidden, tuple(foes))
    return Leaf(f"order-{key}", "guild/job/gm_order.html:mob", row)
