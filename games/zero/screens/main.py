"""Each viewer's screen: a frame that rolls leave alone, and the few regions that they change."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Region
from games.engine.view_context import ViewContext
from games.zero.rules.attempts import boss_for, contesting
from games.zero.rules.state import Zero
from games.zero.screens import frame_views, roll_views

_RESTLESS = {"plans", "rolls", "twists", "spotlight", "called", "boss", "contest"}
_settled = attrgetter(*(name for name in Zero.model_fields if name not in _RESTLESS))
_CALLED = Leaf("called", "games/zero/dice.html:called")


class _Moment(NamedTuple):
    """What every viewer shares at one revision."""

    # The same object for as long as the frames hold.
    era: object
    # The entry that last began or collected a story exercise. Results before it are old news.
    interlude: int
    # Each seat's roll form.
    dice: dict[int, tuple[Region, ...]]
    conflicts: tuple[Region, ...]
    # The seats that the table is waiting on.
    turns: list[int]


def view(state: Zero, context: ViewContext) -> Layout:
    viewer, around = context.viewer, (context.party, context.online, context.keepsakes)
    moment = context.once("zero.moment", (state, around), lambda: _moment(state, context, around))
    frame = context.once(
        ("zero.frame", viewer, context.base), moment.era, lambda: frame_views.frame(state, context)
    )
    layout = frame.layout
    if state.phase != "playing":
        return layout
    result = context.result if frame.shows_rolls or (viewer.is_gm and not state.scene) else ()
    if moment.interlude:
        result = tuple(each for each in result if _entry_of(each) > moment.interlude)
    if viewer.is_gm:
        conflicts = roll_views.conflicts(state, controls=True)
        twists = context.once(
            "zero.twists",
            (state.cast, state.twists),
            lambda: roll_views.waiting_twists(state, context),
        )
        aftermath = roll_views.aftermath(state, moment.interlude)
        live = (*conflicts, *result, *aftermath, *twists)
        dock = _gm_dice(state, moment, frame) + layout.dock
    elif viewer.seat is None:
        live, dock = (*moment.conflicts, *result, *roll_views.up_next(state)), ()
    else:
        live = (*moment.conflicts, *result)
        dock = moment.dice.get(viewer.seat, ()) if frame.shows_rolls else ()
        if dock and viewer.seat in moment.turns:
            dock = (_CALLED, *dock)
    return Layout(
        (*layout.stage, *live, *frame.below),
        layout.cast,
        dock,
        panels=layout.panels,
        links=layout.links,
        my_turn=layout.my_turn or viewer.seat in moment.turns,
        gathering=layout.gathering,
    )


def _entry_of(result: Region) -> int:
    return int(attrgetter("view.number")(result))


def _interlude(state: Zero) -> int:
    if state.exercise:
        return state.exercise.number
    return max((tale.exercise for tale in state.tales.values()), default=0)


def _moment(state: Zero, context: ViewContext, around: object) -> _Moment:
    era = context.once("zero.era", (_settled(state), around), object)
    interlude = context.once("zero.interlude", era, lambda: _interlude(state))
    rules = (state.boss, state.contest, state.several_points, state.recasting)
    dice = {}
    for seat, character in state.cast.items():
        inputs = (character, state.rolls.get(seat), state.plans.get(seat), rules)
        dice[seat] = context.once(("zero.dice", seat), inputs, partial(_dice, state, context, seat))
    waiting = state.contest.stars if state.contest else ()
    turns = [seat for seat in waiting if contesting(state, seat)]
    if state.spotlight is not None and state.awaited(state.spotlight):
        turns.append(state.spotlight)
    return _Moment(era, interlude, dice, roll_views.conflicts(state, controls=False), turns)


def _dice(state: Zero, context: ViewContext, seat: int) -> tuple[Region, ...]:
    character, after, plan = state.cast[seat], state.after(seat), state.plans.get(seat)
    if not character.in_play:
        return ()
    boss = boss_for(state, character)
    inputs = (
        (character, plan if plan and plan.after == after else None, contesting(state, seat)),
        (boss and boss.hard, state.several_points, state.recasting),
    )
    choices = context.once(
        ("zero.choices", seat), inputs, lambda: roll_views.dice(state, character)
    )
    return (Leaf(f"dice-{seat}", "games/zero/dice.html:form", (seat, after, choices)),)


def _gm_dice(state: Zero, moment: _Moment, frame: frame_views.Frame) -> tuple[Region, ...]:
    if not (frame.shows_rolls and frame.actors):
        return ()
    picker = Leaf("who-acts", "games/zero/dice.html:who_acts", (frame.actors, state.spotlight))
    return (picker, *moment.dice.get(state.spotlight or 0, ()))
