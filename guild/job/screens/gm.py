"""The GM's screen: the party between fights, and in one the order and whoever has the turn."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.screens.running import SceneRegions
from guild.job.rules.moves import evenings
from guild.job.rules.moves.fight import StartFight
from guild.job.screens import (
    arrange,
    by_hand,
    checks,
    foes,
    gm_order,
    gm_turn,
    latest,
    loot,
    pad,
    rulings,
)
from guild.job.screens.board import Board
from guild.job.screens.offers import OffersView, offers
from guild.job.screens.scene_cards import ending, fight_at_hand
from guild.job.screens.targets import targets

_JUMPS = [Leaf("job-jumps", "guild/job/gm.html:jumps", top) for top in ("Scene", "Turn")]


class TurnView(NamedTuple):
    key: str
    round: int
    # Whose turn is next.
    following: str


class DockView(NamedTuple):
    turn: TurnView | None
    in_scenes: bool
    may_start_fight: bool
    # The evening that is waiting to begin, or 0; and whether somebody has yet to consent to it.
    next_evening: int
    needs_consent: bool


def layout(board: Board, context: ViewContext, told: SceneRegions) -> Layout:
    job, viewer, reader = board.job, context.viewer, context.viewer.reader
    call = checks.call_view(job, job.call, reader) if job.call else None
    # Above a roll that is still to be made, the last result would read as its outcome.
    result = () if board.waiting else context.result
    offered = Stack("job-offers", tuple(_offers(board, viewer)), "gm-offers")
    # Scenes need the stage, so the party stands in the column, as it does in a fight.
    in_scenes = bool(job.storyline.stage or job.storyline.outline_of(reader))
    order = gm_order.regions(board, reader, context.base if in_scenes else None)
    turn = gm_turn.regions(board, reader)
    scene = told.scene if in_scenes else _prompts(told.scene)
    main: tuple[Region, ...]
    if turn:
        main = (*turn.choices, offered, *turn.reading, *scene, *told.cards)
    else:
        gauge = fight_at_hand("job-gauge", board, context) if job.foes else ()
        party = pad.under_the_party(board, context.base)
        main = (
            (*scene, *gauge, *ending(job, context), offered, *told.cards)
            if in_scenes
            else (*order, *gauge, offered, party, *scene, *told.cards)
        )
    return Layout(
        stage=(
            *board.interval,
            *((Leaf("job-call", "guild/job/gm.html:call", call),) if call else ()),
            *main,
            targets(board, reader),
        ),
        cast=(*order, _JUMPS[bool(turn)]) if in_scenes else order if turn else (),
        dock=(Leaf("job-dock", "guild/job/gm.html:dock", _dock(board, viewer, in_scenes)),),
        side=latest.working(job, reader, result),
        panels=(
            checks.ask_panel(board.surroundings.in_play),
            arrange.foes_panel(board, context),
            arrange.rest_panel(board, viewer),
            loot.panel(board.surroundings.in_play),
            *([pad.panel(job, reader)] if job.fight or in_scenes else ()),
            *(() if job.fight else [arrange.TIME_PANEL]),
            *(rulings.panel(board, each, context.base) for each in board.characters.values()),
            *foes.panels(board, reader),
            *(turn.panels if turn else ()),
        ),
    )


def _prompts(scene: tuple[Region, ...]) -> tuple[Region, ...]:
    """The spotlight and the pace, without the scene's buttons, for which there is no room."""
    inside = (each for stack in scene if isinstance(stack, Stack) for each in stack.children)
    return tuple(each for each in inside if isinstance(each, Leaf))


def _offers(board: Board, viewer: Viewer) -> Iterator[Region]:
    hidden = {key for key, foe in board.job.foes.items() if foe.hidden}
    for each in offers(board, viewer):
        if isinstance(each.view, OffersView) and each.view.by in hidden:
            yield by_hand.covered(f"cover-{each.id}", "A hidden foe could react", (each,))
        else:
            yield each


def _dock(board: Board, viewer: Viewer, in_scenes: bool) -> DockView:
    job, turn = board.job, None
    if job.fight:
        then = board.following(viewer.reader)
        name = "" if then is None else "A hidden foe" if then.hidden else then.name
        turn = TurnView(job.fight.turn, job.fight.round, name)
    return DockView(
        turn,
        in_scenes,
        may_start_fight=StartFight.why_not(job, viewer) is None,
        next_evening=0 if evenings.BeginEvening.why_not(job, viewer) else job.evening + 1,
        needs_consent=bool(evenings.yet_to_consent(job, board.party)),
    )
