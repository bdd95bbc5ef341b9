"""A player's screen: the field sheet."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from guild.job.screens import checks, field, health, pack, prompts, purse, upkeep
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.job.screens.picker import picker
from guild.job.screens.targets import targets

_NO_CHARACTER = Leaf("job-nobody", "guild/job/field.html:nobody")


class SheetRegions(NamedTuple):
    """The regions that depend on nothing but the character."""

    responsibilities: Leaf
    front: tuple[Leaf, ...]
    tabs: Leaf
    panels: tuple[Panel, ...]


def layout(board: Board, context: ViewContext) -> Layout:
    seat = context.viewer.seat
    me = None if seat is None else board.played.get(seat)
    if me is None:
        stage = (*board.interval, _NO_CHARACTER, *board.order, *context.result)
        return Layout(stage, tuple(board.cast.values()))
    own, vitals = _sheet_regions(me.number, me, context.base), board.vitals[me.number]
    earlier = [c for c in board.characters.values() if c.member.seat == seat and c is not me]
    # Above a roll that is still to be made, a companion's result would read as its outcome.
    called = me.number in board.waiting
    result = () if called else context.result
    choosing = picker(board, [str(me.number)])
    return Layout(
        stage=(
            *board.interval,
            own.responsibilities,
            *board.up_next,
            Leaf("job-vitals", "guild/sheet/parts.html:vitals", vitals),
            *choosing.regions,
            targets(board, context.viewer.reader),
            *own.front,
            # The same leaf as before a roster-mate took over, so that typing carries on.
            *(leaf for each in earlier for leaf in field.last_words(each)),
            *board.order,
        ),
        cast=tuple(leaf for number, leaf in board.cast.items() if number != me.number),
        dock=(*result, *prompts.prompts(board, me, context.viewer), own.tabs),
        panels=(
            *choosing.panels,
            *own.panels,
            health.panel(me.number, me, vitals, board.patients),
            *map(pack.left_behind, earlier),
        ),
        my_turn=board.has_turn(me.number) or called,
    )


@memoised
def _sheet_regions(number: int, character: Character, base: str) -> SheetRegions:
    return SheetRegions(
        field.responsibilities(character),
        tuple(field.front(character)),
        prompts.tabs(character),
        panels=(
            checks.own_panel(character),
            pack.panel(character, base),
            purse.panel(character),
            upkeep.panel(character, base),
        ),
    )
