"""The dice roller's panel, with saved and hidden rolls, and the receipt for a blind roll."""

from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region
from games.tools.rules.rolls import DismissReceipt, SaveRoll
from games.tools.rules.state import Tools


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


class HiddenView(NamedTuple):
    # Newest first.
    rolls: tuple[HiddenRow, ...]
    # How many of this reader's own rolls only the GM has seen.
    unseen: int
    base: str


class ReceiptView(NamedTuple):
    number: int
    # What was rolled, which says nothing of how it fell.
    account: str
    earlier: int


def panel(state: Tools, viewer: Viewer, base: str) -> Panel:
    may_save = not SaveRoll.why_not(state, viewer)
    saved = state.saved.get(viewer.reader, {}) if may_save and viewer.reader else {}
    roller = RollerView(may_save, tuple(SavedRoll(*each) for each in saved.items()))
    rows = tuple(
        HiddenRow(number, roll.account, roll.total)
        for number, roll in sorted(state.hidden.items(), reverse=True)
        if roll.seen_by(viewer.reader)
    )
    hidden = HiddenView(rows, len(state.blind(viewer.reader)), base)
    regions = (
        Leaf("tools-roller", "games/tools/roller.html:roller", roller),
        Leaf("tools-hidden", "games/tools/roller.html:hidden", hidden),
    )
    return Panel("tools-dice", "Dice", regions, "dices")


def receipt(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    if viewer.reader is None or DismissReceipt.why_not(state, viewer):
        return ()
    numbers = state.receipts(viewer.reader)
    if not numbers:
        return ()
    view = ReceiptView(numbers[-1], state.hidden[numbers[-1]].account, len(numbers) - 1)
    return (Leaf(f"tools-receipt-{view.number}", "games/tools/roller.html:receipt", view),)
