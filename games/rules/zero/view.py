"""Each viewer's screen: a frame that rolls leave alone, and the few regions that they change."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

from games.rules.regions import Layout, Leaf, Region
from games.rules.sight import Sight
from games.rules.zero import view_frame, view_rolls
from games.rules.zero.attempts import boss_for, contesting
from games.rules.zero.state import Zero

_RESTLESS = {"plans", "rolls", "twists", "spotlight", "called", "boss", "contest"}
_settled = attrgetter(*(name for name in Zero.model_fields if name not in _RESTLESS))
_CALLED = Leaf("called", "zero/dice.html:called")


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


def view(state: Zero, sight: Sight) -> Layout:
    viewer, around = sight.viewer, (sight.party, sight.online, sight.keepsakes)
    moment = sight.once("zero.moment", (state, around), lambda: _moment(state, sight, around))
    frame = sight.once(
        ("zero.frame", viewer, sight.base), moment.era, lambda: view_frame.frame(state, sight)
    )
    layout = frame.layout
    if state.phase != "playing":
        return layout
    result = sight.result if frame.shows_rolls or (viewer.is_gm and not state.scene) else ()
    if moment.interlude:
        result = tuple(each for each in result if _entry_of(each) > moment.interlude)
    if viewer.is_gm:
        conflicts = view_rolls.conflicts(state, controls=True)
        twists = sight.once(
            "zero.twists",
            (state.cast, state.twists),
            lambda: view_rolls.waiting_twists(state, sight),
        )
        aftermath = view_rolls.aftermath(state, moment.interlude)
        live = (*conflicts, *result, *aftermath, *twists)
        dock = _gm_dice(state, moment, frame) + layout.dock
    elif viewer.seat is None:
        live, dock = (*moment.conflicts, *result, *view_rolls.up_next(state)), ()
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


def _moment(state: Zero, sight: Sight, around: object) -> _Moment:
    era = sight.once("zero.era", (_settled(state), around), object)
    interlude = sight.once("zero.interlude", era, lambda: _interlude(state))
    rules = (state.boss, state.contest, state.several_points, state.recasting)
    dice = {}
    for seat, character in state.cast.items():
        inputs = (character, state.rolls.get(seat), state.plans.get(seat), rules)
        dice[seat] = sight.once(("zero.dice", seat), inputs, partial(_dice, state, sight, seat))
    waiting = state.contest.stars if state.contest else ()
    turns = [seat for seat in waiting if contesting(state, seat)]
    if state.spotlight is not None and state.awaited(state.spotlight):
        turns.append(state.spotlight)
    return _Moment(era, interlude, dice, view_rolls.conflicts(state, controls=False), turns)


def _dice(state: Zero, sight: Sight, seat: int) -> tuple[Region, ...]:
    character, after, plan = state.cast[seat], state.after(seat), state.plans.get(seat)
    if not character.in_play:
        return ()
    boss = boss_for(state, character)
    inputs = (
        (character, plan if plan and plan.after == after else None, contesting(state, seat)),
        (boss and boss.hard, state.several_points, state.recasting),
    )
    choices = sight.once(("zero.choices", seat), inputs, lambda: view_rolls.dice(state, character))
    return (Leaf(f"dice-{seat}", "zero/dice.html:form", (seat, after, choices)),)


def _gm_dice(state: Zero, moment: _Moment, frame: view_frame.Frame) -> tuple[Region, ...]:
    if not (frame.shows_rolls and frame.actors):
        return ()
    picker = Leaf("who-acts", "zero/dice.html:who_acts", (frame.actors, state.spotlight))
    return (picker, *moment.dice.get(state.spotlight or 0, ()))
