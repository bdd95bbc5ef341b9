"""The dice roller's panel, with saved and hidden rolls, and the receipt for a blind roll."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from games.engine import folds
from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region
from games.engine.text import count
from games.tools.rules.rolls import DismissReceipt, SaveRoll
from games.tools.rules.state import HiddenRoll, Tools

_MACRO = "games/tools/roller.html:"


class SavedRoll(NamedTuple):
    name: str
    text: str


class RollerView(NamedTuple):
    may_save: bool
    saved: tuple[SavedRoll, ...]


class HiddenRow(NamedTuple):
    entry: int
    account: str
    total: str


class FootView(NamedTuple):
    # How many of this reader's own rolls only the GM has seen.
    unseen: int
    base: str


class ReceiptView(NamedTuple):
    number: int
    # What was rolled, which says nothing of how it fell.
    account: str
    earlier: int


def panel(state: Tools, viewer: Viewer, base: str) -> Panel:
    return Panel("tools-dice", "Dice", (), "dices", partial(_contents, state, viewer, base))


@memoised
def _contents(state: Tools, viewer: Viewer, base: str) -> tuple[Region, ...]:
    may_save = not SaveRoll.why_not(state, viewer)
    saved = state.saved.get(viewer.reader, {}) if may_save and viewer.reader else {}
    roller = RollerView(may_save, tuple(SavedRoll(*each) for each in saved.items()))
    return (
        Leaf("tools-roller", f"{_MACRO}roller", roller),
        *_hidden(state.hidden, viewer.reader),
        Leaf("tools-dice-foot", f"{_MACRO}foot", FootView(len(state.blind(viewer.reader)), base)),
    )


@memoised
def _hidden(hidden: dict[int, HiddenRoll], reader: int | None) -> tuple[Region, ...]:
    """Newest first."""
    rows = tuple(
        Leaf(
            f"hidden-roll-{number}", f"{_MACRO}hidden", HiddenRow(number, roll.account, roll.total)
        )
        for number, roll in sorted(hidden.items(), reverse=True)
        if roll.seen_by(reader)
    )
    return (folds.secret("tools-hidden", count(len(rows), "hidden roll"), rows),) if rows else ()


def receipt(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    if viewer.reader is None or DismissReceipt.why_not(state, viewer):
        return ()
    return _receipts(state.hidden, state.dismissed).get(viewer.reader, ())


@memoised
def _receipts(
    hidden: dict[int, HiddenRoll], dismissed: dict[int, int]
) -> dict[int, tuple[Region, ...]]:
    """By seat. Each looks through its own rolls alone."""
    by_sender: dict[int, dict[int, HiddenRoll]] = defaultdict(dict)
    for number, roll in hidden.items():
        by_sender[roll.sender][number] = roll
    found: dict[int, tuple[Region, ...]] = {}
    for seat, own in by_sender.items():
        if numbers := Tools(hidden=own, dismissed=dismissed).receipts(seat):
            view = ReceiptView(numbers[-1], own[numbers[-1]].account, len(numbers) - 1)
            found[seat] = (Leaf(f"tools-receipt-{view.number}", f"{_MACRO}receipt", view),)
    return found
