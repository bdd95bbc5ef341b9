"""Progress clocks: their dials, and the GM's controls."""

from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Region
from games.tools.rules.clocks import SetClock, StartClock
from games.tools.rules.state import Clock, Tools


class Wedge(NamedTuple):
    outline: str
    filled: bool


class ClockView(NamedTuple):
    number: int
    name: str
    filled: int
    segments: int
    wedges: tuple[Wedge, ...]
    # What one step either way would fill, if this viewer may take it.
    back: int | None
    onward: int | None


class ControlsView(NamedTuple):
    clocks: tuple[ClockView, ...]
    # Shown in place of the form for a new clock.
    why_no_more: str | None


def dials(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    clocks = _clocks(state, viewer)
    return (Leaf("tools-dials", "games/tools/clocks.html:dials", clocks),) if clocks else ()


def controls(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    if SetClock.why_not(state, viewer):
        return ()
    view = ControlsView(_clocks(state, viewer), StartClock.why_not(state, viewer))
    return (Leaf("tools-clocks", "games/tools/clocks.html:controls", view),)


def _clocks(state: Tools, viewer: Viewer) -> tuple[ClockView, ...]:
    return _views(state.clocks, not SetClock.why_not(state, viewer))


@memoised
def _views(clocks: dict[int, Clock], may_set: bool) -> tuple[ClockView, ...]:
    return tuple(_clock(number, clock, may_set) for number, clock in sorted(clocks.items()))


def _clock(number: int, clock: Clock, may_set: bool) -> ClockView:
    filled = clock.filled
    return ClockView(
        number,
        clock.name,
        filled,
        clock.segments,
        tuple(Wedge(each, at < filled) for at, each in enumerate(_outlines(clock.segments))),
        filled - 1 if may_set and filled else None,
        filled + 1 if may_set and filled < clock.segments else None,
    )


@cache
def _outlines(segments: int) -> list[str]:
    """SVG paths on a dial of radius 20, clockwise from noon."""
    angles = [tau * at / segments for at in range(segments + 1)]
    rim = [f"{20 * sin(angle):.1f} {-20 * cos(angle):.1f}" for angle in angles]
    return [f"M0 0L{rim[at]}A20 20 0 0 1 {rim[at + 1]}Z" for at in range(segments)]
