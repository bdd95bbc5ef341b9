"""Each viewer's layout: a player's phone, the GM's dashboard and the shared screen.

Every tap redraws all three, so whatever is costly comes from a memoised function of the few
values that it shows. The role is settled by the choice of layout, so controls ask a move's
`state_error`, which is the other half of `why_not`.
"""

from typing import NamedTuple, Protocol, cast

from games.engine.memo import memoised
from games.engine.people import SCREEN, Party
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.stories.screens import running
from games.stories.screens.places import SHELF_LINK
from games.zero.rules import tales
from games.zero.rules.attempts import Conditions, conditions_of, contesting
from games.zero.rules.rolls import Roll
from games.zero.rules.state import Zero
from games.zero.screens import (
    aftermath,
    deals,
    dice,
    ending,
    exercises,
    fights,
    making,
    players,
    scenes,
    stories,
    world,
)

_CALL_PLAYERS = Leaf("call-players", "games/table/invite.html:nobody")


class _Shared(NamedTuple):
    """What is worked out once a tap, for every viewer."""

    collected: stories.Collected
    players: players.Players
    dice_are_out: bool
    conditions: Conditions
    # As it is for a reader who knows no secrets.
    cast_panel: Panel
    fights: tuple[Region, ...]
    # The seats that the table is waiting on.
    turns: list[int]
    # The entry that last began or collected a story exercise. Results before it are not shown.
    last_exercise: int
    more_to_read: bool


class _ResultView(Protocol):
    """What this module reads of the table's view of a result."""

    number: int


def view(state: Zero, context: ViewContext) -> Layout:
    shared, viewer = _shared(state, context.party, context.online), context.viewer
    if state.phase != "playing":
        return ending.layout(state, context, shared.collected, _cast_panel(context, shared))
    if viewer.is_gm:
        return _dashboard(state, context, shared)
    if viewer.seat is None:
        return _shared_screen(state, context, shared)
    return _phone(state, context, shared, viewer.seat)


@memoised
def _shared(state: Zero, party: Party, online: frozenset[int]) -> _Shared:
    collected = stories.collected(state.cast, state.past, state.tales, state.late)
    sides = state.contest.stars if state.contest else ()
    turns = [seat for seat in sides if contesting(state.contest, seat)]
    if state.spotlight is not None and state.awaited(state.spotlight):
        turns.append(state.spotlight)
    return _Shared(
        collected,
        players.for_everyone(state.cast, party, online, state.recasting),
        not Roll.state_error(state, SCREEN),
        conditions_of(state),
        stories.cast_panel(collected, party, None),
        fights.under_way(state, controls=False),
        turns,
        state.exercise.number if state.exercise else collected.last_exercise,
        tales.more_to_read(state),
    )


def _cast_panel(context: ViewContext, shared: _Shared) -> Panel:
    if shared.collected.secrets:
        return stories.cast_panel(shared.collected, context.party, context.viewer.reader)
    return shared.cast_panel


def _told(state: Zero, context: ViewContext) -> running.SceneRegions:
    brief = bool(state.exercise or state.telling or state.contest)
    return running.regions(scenes.TELLING, state, context, brief=brief)


def _result(told: running.SceneRegions, shared: _Shared) -> tuple[Region, ...]:
    if not shared.last_exercise:
        return told.result
    return tuple(
        each
        for each in told.result
        if isinstance(each, Leaf) and cast(_ResultView, each.view).number > shared.last_exercise
    )


def _shared_screen(state: Zero, context: ViewContext, shared: _Shared) -> Layout:
    writing, gathering = exercises.stage(state, context), not state.scene
    told = _told(state, context)
    live = shared.fights + (() if writing else _result(told, shared)) + dice.up_next(state)
    if writing and not state.exercise:
        # A story that is being read aloud gets the whole screen, so that it needs no scrolling.
        return Layout(writing + live, gathering=gathering)
    stage = told.scene + (writing or world.opening(state, context)) + live
    return Layout(stage, shared.players.cards, gathering=gathering)


def _phone(state: Zero, context: ViewContext, shared: _Shared, seat: int) -> Layout:
    own, told = shared.players.by_seat[seat], _told(state, context)
    above, below = own.above_result, own.below_result + told.scene
    if not state.scene:
        above += making.made(state, seat)
        below += world.opening(state, context)
    is_writing, is_awaited, shows_rolls = False, seat in shared.turns, True
    if state.exercise or state.telling:
        above = exercises.stage(state, context) + above
        paper = state.exercise.paper_of(seat) if state.exercise else None
        is_writing = paper is not None and not paper.done
        shows_rolls = not (is_writing or shared.more_to_read)
    result: tuple[Region, ...] = ()
    dock: tuple[Region, ...] = ()
    if shows_rolls:
        result = _result(told, shared)
        if shared.dice_are_out:
            dock = dice.form(state, seat, shared.conditions)
    return Layout(
        above + shared.fights + result + below,
        shared.players.cards,
        dice.YOUR_TURN + dock if dock and is_awaited else dock,
        (),
        (*own.own_sheet, _cast_panel(context, shared), *own.new_character),
        world.LINKS,
        is_writing or is_awaited,
    )


def _dashboard(state: Zero, context: ViewContext, shared: _Shared) -> Layout:
    viewer, party = context.viewer, context.party
    for_gm = players.for_gm(shared.players, viewer, context.base)
    writing, told = exercises.stage(state, context), _told(state, context)
    outline, result = scenes.tonight(state, context), _result(told, shared)
    steps = scenes.next_steps(state, outline, context) if outline else scenes.NextSteps()
    stage = (
        *told.scene,
        *(deals.tonight(state, outline, context) if outline and not state.scene else ()),
        *(writing or world.opening(state, context)),
        *fights.under_way(state, controls=True),
        *(() if writing and state.scene else result),
        *aftermath.of_latest_roll(state, shared.last_exercise, scenes.clock(state, context)),
        *aftermath.waiting_twists(state.cast, state.twists),
        *steps.stage,
        *(told.cards if state.scene else ()),
    )
    if state.scene and not (outline or writing or result or shared.fights):
        stage += (deals.LEAD_ON,)
    dock = exercises.next_step(state, context)
    if not dock:
        if state.scene:
            dock = dice.for_gm(state, for_gm.actors, shared.conditions, context.online)
        dock += steps.dock
        dock += () if party.players else (_CALL_PLAYERS,)
        dock += () if state.scene or outline else (deals.DEAL,)
    panels = (
        *told.panels,
        stories.panel(state, context, shared.collected),
        _cast_panel(context, shared),
        fights.panel(state, viewer, for_gm.actors),
        ending.PANEL,
        scenes.rulings(state.several_points, state.recasting),
        *for_gm.sheets,
    )
    return Layout(
        stage,
        for_gm.cards + scenes.rest(state, viewer),
        dock,
        panels=panels,
        links=(*world.LINKS, SHELF_LINK),
        gathering=not state.scene,
    )
