"""The dice page: how this table's dice have fallen, against what fair ones would do."""

from collections import Counter
from math import ceil, sqrt
from typing import NamedTuple

from games.engine.dice import FATE, faces_of
from games.engine.memo import memoised
from games.engine.regions import Layout, Leaf, Stack
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from games.tools.screens.tally import Tally, tally

MOST_CHARTS = 9
MOST_BARS = 20
# A die with more faces than there are bars is shown in about this many ranges.
RANGES = 10
WIDTH, HEIGHT = 320, 110
# Fair dice keep their average within this many standard errors 19 times in 20.
USUAL = 1.96
ENOUGH_TO_JUDGE = 20


class Bar(NamedTuple):
    label: str
    times: int
    expected: str
    # In the chart's own units, from the top left.
    left: float
    right: float
    middle: float
    top: float
    expected_top: float


class ChartView(NamedTuple):
    die: str
    dice: int
    average: str
    fair_average: str
    reading: str
    bars: tuple[Bar, ...]
    floor: int = HEIGHT
    width: int = WIDTH


class Total(NamedTuple):
    number: int
    noun: str


class SummaryView(NamedTuple):
    # Empty if nothing has been rolled.
    totals: tuple[Total, ...]
    sizes_left_out: int


def _view(snapshot: Snapshot, context: ViewContext, found: Tally) -> Layout:
    return _layout(found)


@memoised
def _layout(found: Tally) -> Layout:
    sizes: Counter[int] = Counter()
    for (sides, _), times in found.faces.items():
        sizes[sides] += times
    charted = sorted(sizes, key=lambda sides: (-sizes[sides], sides))[:MOST_CHARTS]
    charts = tuple(
        Leaf(f"spread-{sides}", "games/tools/dice_page.html:chart", _chart(sides, found))
        for sides in sorted(charted)
    )
    totals = (
        Total(found.rolls, "roll" if found.rolls == 1 else "rolls"),
        Total(sizes.total(), "die" if sizes.total() == 1 else "dice"),
        Total(found.undone, "undone"),
        Total(found.by_hand, "entered by hand"),
    )
    summary = SummaryView(totals if found.rolls else (), len(sizes) - len(charted))
    return Layout(
        stage=(
            Leaf("spread-summary", "games/tools/dice_page.html:summary", summary),
            Stack("spreads", charts, "grid tools-spreads"),
        )
    )


def _chart(sides: int, found: Tally) -> ChartView:
    faces = faces_of(sides)
    times = {face: found.faces[sides, face] for face in faces}
    dice = sum(times.values())
    average, fair = sum(face * n for face, n in times.items()) / dice, (faces[0] + faces[-1]) / 2
    margin = USUAL * sqrt((len(faces) ** 2 - 1) / 12 / dice)
    if dice < ENOUGH_TO_JUDGE:
        reading = "Too few to judge yet."
    elif abs(average - fair) <= margin:
        reading = "That is ordinary luck."
    else:
        way = "high" if average > fair else "low"
        reading = f"Running {way}: fair dice stray this far about one time in twenty, or less."
    die = "Fate dice" if sides == FATE else f"d{sides}"
    return ChartView(die, dice, f"{average:.2f}", f"{fair:g}", reading, _bars(faces, times))


def _bars(faces: range, times: dict[int, int]) -> tuple[Bar, ...]:
    span = 1 if len(faces) <= MOST_BARS else ceil(len(faces) / RANGES)
    groups = [faces[at : at + span] for at in range(0, len(faces), span)]
    seen = [sum(times[face] for face in group) for group in groups]
    expected = [sum(seen) * len(group) / len(faces) for group in groups]
    scale, step = (HEIGHT - 2) / max(*seen, *expected), WIDTH / len(groups)
    return tuple(
        Bar(
            str(group[0]) if len(group) == 1 else f"{group[0]}–{group[-1]}",
            seen[at],
            f"{expected[at]:,.1f}",
            round(step * (at + 0.12), 1),
            round(step * (at + 0.88), 1),
            round(step * (at + 0.5), 1),
            round(HEIGHT - seen[at] * scale, 1),
            round(HEIGHT - expected[at] * scale, 1),
        )
        for at, group in enumerate(groups)
    )


DICE_PAGE = Page("dice", "The dice", _view, lambda snapshot, viewer, query: tally(snapshot))
