"""A player's screen: the field sheet."""

from functools import partial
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
from guild.job.screens.picker import Picker, picker_for
from guild.job.screens.ranking import Circumstances
from guild.job.screens.repertoire import doer_for
from guild.job.screens.targets import targets
from guild.sheet.screens.parts import Vitals

_NO_CHARACTER = Leaf("job-nobody", "guild/job/field.html:nobody")


class OwnRegions(NamedTuple):
    """The regions that follow from little but the character."""

    # From their vitals down to their counters.
    front: tuple[Region, ...]
    responsibilities: Leaf
    tabs: Leaf
    panels: tuple[Panel, ...]
    # They can take their turn; and anything worth doing still fits in it.
    acting: bool
    has_more: bool


def layout(board: Board, context: ViewContext, scene: tuple[Region, ...]) -> Layout:
    seat = context.viewer.seat
    me = None if seat is None else board.played.get(seat)
    if me is None:
        stage = (*board.interval, _NO_CHARACTER, *scene, *board.order, *context.result)
        return Layout(stage, tuple(board.cast.values()))
    number, job, viewer = me.number, board.job, context.viewer
    vitals, has_turn = board.vitals[number], board.has_turn(number)
    around = Circumstances(board.turn is not None, has_turn, board.anyone_down, vitals.bloodied)
    # Only effects show the clock, and only their own turn shows the round.
    times = (job.clock * bool(me.sheet.lasting), job.fight.round if job.fight and has_turn else 0)
    own = _own(number, context.base, me, vitals, around, times)
    earlier = [c for c in board.characters.values() if c.member.seat == seat and c is not me]
    # In a fight, what can be done now comes before the standing reminders.
    reminders = (own.responsibilities,)
    return Layout(
        stage=(
            *board.interval,
            *(() if job.fight else reminders),
            *(() if own.acting else board.up_next),
            *own.front,
            # The same leaf as before a roster-mate took over, so that typing carries on.
            *[leaf for each in earlier for leaf in field.last_words(each)],
            *(reminders if job.fight else scene),
            *board.order,
            targets(board, viewer.reader),
        ),
        cast=tuple([leaf for other, leaf in board.cast.items() if other != number]),
        dock=(
            *results.result(board, me, context.result),
            *(offers(board, viewer) if board.offers else ()),
            *prompts.prompts(board, me, viewer),
            *(prompts.end_turn(board, me, has_more=own.has_more) if has_turn else ()),
            own.tabs,
        ),
        panels=(
            *own.panels,
            Panel("job-health", "Health", (), deferred=partial(_health, board, me)),
            *map(pack.left_behind, earlier),
        ),
        my_turn=has_turn or number in board.waiting,
    )


def _health(board: Board, me: Character) -> tuple[Leaf, ...]:
    aimed = AimedView(str(me.number), False, PadView(0))
    pad = Leaf(f"c{me.number}-pad", "guild/job/health.html:pad", aimed)
    return health.regions(me.number, me, board.vitals[me.number], board.patients, pad)


def _vitals(character: Character, vitals: Vitals) -> Leaf:
    """Without the conditions, which have chips of their own."""
    held = character.sheet.conditions
    others = tuple(each for each in vitals.troubles if each.lower() not in held)
    return Leaf("job-vitals", "guild/sheet/parts.html:vitals", vitals._replace(troubles=others))


@memoised
def _own(
    number: int,
    base: str,
    character: Character,
    vitals: Vitals,
    around: Circumstances,
    times: tuple[int, int],
) -> OwnRegions:
    clock, round = times
    doer = doer_for(character, vitals) if Use.is_able(character.member) else None
    choosing = picker_for(doer, around) if doer else Picker((), (), has_more=False)
    sheet, acting = _of_the_sheet(number, base, character), bool(doer and around.has_turn)
    front = (
        _vitals(character, vitals),
        *turn.effect_chips(number, character, clock),
        *([turn.banner(character, round)] if acting else ()),
        *choosing.regions,
        *(turn.uses(str(number), doer) if doer else ()),
        *sheet.front,
    )
    panels = (*choosing.panels, *sheet.panels)
    return OwnRegions(front, sheet.responsibilities, sheet.tabs, panels, acting, choosing.has_more)


@memoised
def _of_the_sheet(number: int, base: str, character: Character) -> OwnRegions:
    """The part that hit points and turns leave alone."""
    return OwnRegions(
        tuple(field.front(character)),
        field.responsibilities(character),
        prompts.tabs(character),
        panels=(
            checks.own_panel(character),
            pack.panel(character, base),
            purse.panel(character),
            upkeep.panel(character, base),
        ),
        acting=False,
        has_more=False,
    )
