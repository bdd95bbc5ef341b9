"""The tools on a screen: clocks and the message field beside the journal, the rest in sheets."""

from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.tools.rules.clocks import SetClock
from games.tools.rules.messages import EVERYONE
from games.tools.rules.notes import MOST_PAGES, DropTopic, WriteNote
from games.tools.rules.rolls import DismissReceipt, SaveRoll
from games.tools.rules.state import Clock, Tools


class ClockView(NamedTuple):
    number: int
    name: str
    filled: int
    segments: int
    # Each segment's outline, and whether it is filled.
    wedges: tuple[tuple[str, bool], ...]
    # What one step either way would fill, if this viewer may take it.
    back: int | None
    onward: int | None


class RollerView(NamedTuple):
    may_save: bool
    # Each name, and the text to roll.
    saved: tuple[tuple[str, str], ...]


class HiddenView(NamedTuple):
    # Each entry number, account and total, newest first.
    rolls: tuple[tuple[int, str, str], ...]
    # How many of this reader's own rolls only the GM has seen.
    unseen: int
    base: str


class ReceiptView(NamedTuple):
    number: int
    # What was rolled, which says nothing of how it fell.
    account: str
    earlier: int


def view(state: Tools, context: ViewContext) -> Layout:
    # This runs for every screen on every tap of every game, and the answer is seldom new.
    return context.once(
        ("tools", context.viewer, context.base),
        (state, context.party),
        lambda: _layout(state, context),
    )


def _layout(state: Tools, context: ViewContext) -> Layout:
    viewer = context.viewer
    may_set = SetClock.why_not(state, viewer) is None
    clocks = tuple(_clock(n, clock, may_set) for n, clock in sorted(state.clocks.items()))
    side = [Leaf("tools-dials", "games/tools/clocks.html:dials", clocks)] if clocks else []
    if viewer.seat is None:
        return Layout(side=tuple(side))
    if viewer.is_gm and state.topics:
        side.append(Leaf("tools-reminder", "games/tools/notes.html:reminder", len(state.topics)))
    side.append(
        Leaf("tools-message", "games/tools/message.html:field", _listeners(context.party, viewer))
    )
    side += _receipt(state, viewer)
    topics = (tuple(state.topics), DropTopic.why_not(state, viewer) is None)
    written = (
        Leaf("tools-topics", "games/tools/notes.html:topics", topics),
        *([Leaf("tools-clocks", "games/tools/clocks.html:workshop", clocks)] if may_set else []),
        *_notes(state, viewer),
    )
    return Layout(
        side=tuple(side),
        panels=(
            Panel("tools-dice", "Dice", _roller(state, context), "dices"),
            Panel("tools-notes", "Notes", written, "notebook-pen"),
        ),
    )


def _listeners(party: Party, viewer: Viewer) -> tuple[tuple[int, str], ...]:
    others = [(each.seat, each.name) for each in party.ring if each.seat != viewer.seat]
    return ((EVERYONE, "All"), *others)


def _receipt(state: Tools, viewer: Viewer) -> list[Leaf]:
    if viewer.reader is None or DismissReceipt.why_not(state, viewer):
        return []
    numbers = state.receipts(viewer.reader)
    if not numbers:
        return []
    receipt = ReceiptView(numbers[-1], state.hidden[numbers[-1]].account, len(numbers) - 1)
    return [Leaf(f"tools-receipt-{receipt.number}", "games/tools/roller.html:receipt", receipt)]


def _roller(state: Tools, context: ViewContext) -> tuple[Region, ...]:
    viewer = context.viewer
    may_save = SaveRoll.why_not(state, viewer) is None
    saved = state.saved.get(viewer.reader, {}) if may_save and viewer.reader else {}
    hidden = sorted(state.hidden.items(), reverse=True)
    return (
        Leaf(
            "tools-roller",
            "games/tools/roller.html:roller",
            RollerView(may_save, tuple(saved.items())),
        ),
        Leaf(
            "tools-hidden",
            "games/tools/roller.html:hidden",
            HiddenView(
                tuple((n, r.account, r.total) for n, r in hidden if viewer.reader in r.audience),
                len(state.blind(viewer.reader)),
                context.base,
            ),
        ),
    )


def _notes(state: Tools, viewer: Viewer) -> list[Region]:
    if viewer.reader is None or WriteNote.why_not(state, viewer):
        return []
    written = state.notes.get(viewer.reader, {})
    last = max((page for page, text in written.items() if text), default=0)
    pages = tuple((n, written.get(n, "")) for n in range(1, min(last + 1, MOST_PAGES) + 1))
    return [Leaf("tools-private", "games/tools/notes.html:private", pages)]


def _clock(number: int, clock: Clock, may_set: bool) -> ClockView:
    filled = clock.filled
    return ClockView(
        number,
        clock.name,
        filled,
        clock.segments,
        tuple((wedge, at < filled) for at, wedge in enumerate(_wedges(clock.segments))),
        filled - 1 if may_set and filled else None,
        filled + 1 if may_set and filled < clock.segments else None,
    )


@cache
def _wedges(segments: int) -> list[str]:
    """SVG paths on a dial of radius 20, clockwise from noon."""
    angles = [tau * at / segments for at in range(segments + 1)]
    rim = [f"{20 * sin(angle):.1f} {-20 * cos(angle):.1f}" for angle in angles]
    return [f"M0 0L{rim[at]}A20 20 0 0 1 {rim[at + 1]}Z" for at in range(segments)]
