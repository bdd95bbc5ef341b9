"""A player's screen: the field sheet."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from guild.job.rules.moves.supplies import Use
from guild.job.screens import checks, field, health, pack, prompts, purse, results, turn, upkeep
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.job.screens.offers import offers
from guild.job.screens.pad import AimedView, PadView
from guild.job.screens.picker import Picker, picker
from guild.job.screens.repertoire import doer_of
from guild.job.screens.targets import targets
from guild.sheet.screens.parts import Vitals

_NO_CHARACTER = Leaf("job-nobody", "guild/job/field.html:nobody")


class SheetRegions(NamedTuple):
    """The regions that depend on nothing but the character."""

    responsibilities: Leaf
    front: tuple[Leaf, ...]
    tabs: Leaf
    pad: Leaf
    panels: tuple[Panel, ...]


def layout(board: Board, context: ViewContext, scene: tuple[Region, ...]) -> Layout:
    seat = context.viewer.seat
    me = None if seat is None else board.played.get(seat)
    if me is None:
        stage = (*board.interval, _NO_CHARACTER, *scene, *board.order, *context.result)
        return Layout(stage, tuple(board.cast.values()))
    number, job, viewer = me.number, board.job, context.viewer
    own, vitals = _sheet_regions(number, me, context.base), board.vitals[number]
    earlier = [c for c in board.characters.values() if c.member.seat == seat and c is not me]
    able = Use.is_able(me.member)
    choosing = picker(board, [str(number)]) if able else Picker((), (), has_more=False)
    my_turn = job.fight if able and board.has_turn(number) else None
    # In a fight, what can be done now comes before the standing reminders.
    reminders = (own.responsibilities,)
    return Layout(
        stage=(
            *board.interval,
            *(() if job.fight else reminders),
            *(() if my_turn else board.up_next),
            _vitals(me, vitals),
            *turn.effect_chips(number, me, job.clock),
            *([turn.banner(me, my_turn.round)] if my_turn else ()),
            *choosing.regions,
            *(turn.uses(str(number), doer_of(board, str(number))) if able else ()),
            *own.front,
            # The same leaf as before a roster-mate took over, so that typing carries on.
            *(leaf for each in earlier for leaf in field.last_words(each)),
            *(reminders if job.fight else scene),
            *board.order,
            targets(board, viewer.reader),
        ),
        cast=tuple(leaf for other, leaf in board.cast.items() if other != number),
        dock=(
            *results.result(board, me, context.result),
            *offers(board, viewer),
            *prompts.prompts(board, me, viewer),
            *prompts.end_turn(board, me, has_more=choosing.has_more),
            own.tabs,
        ),
        panels=(
            *choosing.panels,
            *own.panels,
            health.panel(number, me, vitals, board.patients, own.pad),
            *map(pack.left_behind, earlier),
        ),
        my_turn=board.has_turn(number) or number in board.waiting,
    )


def _vitals(character: Character, vitals: Vitals) -> Leaf:
    """Without the conditions, which have chips of their own."""
    held = character.sheet.conditions
    others = tuple(each for each in vitals.troubles if each.lower() not in held)
    return Leaf("job-vitals", "guild/sheet/parts.html:vitals", vitals._replace(troubles=others))


@memoised
def _sheet_regions(number: int, character: Character, base: str) -> SheetRegions:
    return SheetRegions(
        field.responsibilities(character),
        tuple(field.front(character)),
        prompts.tabs(character),
        Leaf(
            f"c{number}-pad", "guild/job/health.html:pad", AimedView(str(number), False, PadView(0))
        ),
        panels=(
            checks.own_panel(character),
            pack.panel(character, base),
            purse.panel(character),
            upkeep.panel(character, base),
        ),
    )
