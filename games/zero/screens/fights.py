"""The boss and the contest that are under way, and the GM's panel for starting them."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region
from games.zero.rules.fights import HITS_PER_PLAYER, MOST_HITS, OpenContest, SummonBoss
from games.zero.rules.state import Zero
from games.zero.screens.cards import Steps
from games.zero.screens.dice import Roller


class BossView(NamedTuple):
    number: int
    name: str
    left: int
    toughness: int
    hard: bool
    # For the GM.
    steps: Steps | None


class Side(NamedTuple):
    name: str
    # None until they have rolled.
    stars: int | None


class ContestView(NamedTuple):
    number: int
    sides: tuple[Side, ...]
    controls: bool


class StartView(NamedTuple):
    actors: tuple[Roller, ...]
    suggested_hits: int
    most_hits: int
    # Each is shown in place of its form.
    why_no_boss: str | None
    why_no_contest: str | None


def under_way(state: Zero, *, controls: bool) -> tuple[Region, ...]:
    regions: tuple[Region, ...] = ()
    if boss := state.boss:
        steps = Steps(boss.left - 1, boss.left + 1) if controls else None
        counter = BossView(boss.number, boss.name, boss.left, boss.toughness, boss.hard, steps)
        regions += (Leaf("boss", "games/zero/fights.html:boss", counter),)
    if contest := state.contest:
        sides = tuple(Side(state.cast[seat].title, n) for seat, n in sorted(contest.stars.items()))
        view = ContestView(contest.number, sides, controls)
        regions += (Leaf("contest", "games/zero/fights.html:contest", view),)
    return regions


def panel(state: Zero, viewer: Viewer, actors: tuple[Roller, ...]) -> Panel:
    why_no_boss = SummonBoss.state_error(state, viewer)
    return _panel(actors, why_no_boss, OpenContest.state_error(state, viewer))


@memoised
def _panel(
    actors: tuple[Roller, ...], why_no_boss: str | None, why_no_contest: str | None
) -> Panel:
    hits = min(MOST_HITS, HITS_PER_PLAYER * max(1, len(actors)))
    view = StartView(actors, hits, MOST_HITS, why_no_boss, why_no_contest)
    forms = Leaf("fights", "games/zero/fights.html:start", view)
    return Panel("zero-fights", "Fights", (forms,), "skull")
