"""The GM's panel of rulings: the end, goals out of reach, tokens by hand, and house rules."""

from functools import partial
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region
from games.ez.rules.state import GM, Ez, Goal
from games.ez.rules.story import End, LayGroundwork
from games.ez.rules.tokens import MOST_BY_HAND, OUT
from games.ez.screens.cast import CharacterRow


class GoalView(NamedTuple):
    number: int
    text: str
    groundwork: int
    done: int
    within_reach: bool
    # What one more success would make `done`, if it needs one.
    next_done: int | None


class PurseRow(NamedTuple):
    holder: int
    name: str
    tokens: int
    # What each of the two buttons would make it, if it can go that way.
    fewer: int | None
    more: int | None


class Grant(NamedTuple):
    seat: int
    name: str
    # How many tokens they would have been dealt, with one more.
    dealt: int


class HouseView(NamedTuple):
    unruled_to_gm: bool
    grants: tuple[Grant, ...]


def goal_views(goals: dict[int, Goal]) -> tuple[GoalView, ...]:
    return tuple([_goal(number, goal) for number, goal in sorted(goals.items())])


def _goal(number: int, goal: Goal) -> GoalView:
    next_done = None if LayGroundwork.goal_error(goal, goal.done + 1) else goal.done + 1
    return GoalView(number, goal.text, goal.groundwork, goal.done, goal.within_reach, next_done)


def panel(state: Ez, viewer: Viewer, actors: tuple[CharacterRow, ...]) -> Panel:
    return Panel("ez-rulings", "Rulings", (), "gavel", partial(_contents, state, viewer, actors))


def _contents(state: Ez, viewer: Viewer, actors: tuple[CharacterRow, ...]) -> tuple[Region, ...]:
    purses = (
        *[_purse(each.seat, each.name, state.in_hand(each.seat)) for each in actors],
        _purse(GM, "The GM", state.in_hand(GM)),
        _purse(OUT, "Out of play", state.out_of_play),
    )
    grants = tuple(Grant(each.seat, each.name, state.cast[each.seat].dealt + 1) for each in actors)
    return (
        Leaf("end", "games/ez/rulings.html:end", End.why_not(state, viewer)),
        Leaf("goals", "games/ez/rulings.html:goals", goal_views(state.goals)),
        Leaf("purses", "games/ez/rulings.html:purses", purses),
        Leaf("house", "games/ez/rulings.html:house", HouseView(state.unruled_to_gm, grants)),
    )


def _purse(holder: int, name: str, tokens: int) -> PurseRow:
    fewer, more = tokens - 1 if tokens else None, tokens + 1 if tokens < MOST_BY_HAND else None
    return PurseRow(holder, name, tokens, fewer, more)
