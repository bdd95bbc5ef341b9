"""What has been bought or built since the last payout, each with its reversal."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import guild_of
from guild.headquarters.actions.reversal import Reverse, reversal_error
from guild.headquarters.selectors.lookups import Receipt
from guild.ledger.rules.kinds import PostingKind

MOST_SHOWN = 30


class ReceiptView(NamedTuple):
    number: int
    reason: str
    cost: str
    notes: tuple[str, ...]
    reversible: bool


class ReceiptsView(NamedTuple):
    title: str
    receipts: tuple[ReceiptView, ...]


def receipt_view(snapshot: Snapshot, viewer: Viewer, receipt: Receipt) -> ReceiptView:
    price, unit = (
        receipt.details.get("price"),
        "UP" if receipt.kind == PostingKind.UPGRADE else "RT",
    )
    return ReceiptView(
        receipt.number,
        receipt.reason,
        f"{price:,} {unit}" if price else "",
        tuple(receipt.details.get("notes", ())),
        not (
            Reverse.why_not(snapshot, viewer) or reversal_error(guild_of(snapshot), viewer, receipt)
        ),
    )


def receipt_list(
    snapshot: Snapshot, viewer: Viewer, title: str, receipts: Iterable[Receipt]
) -> tuple[Region, ...]:
    views = tuple(receipt_view(snapshot, viewer, each) for each in list(receipts)[:MOST_SHOWN])
    if not views:
        return ()
    return (
        Leaf("hq-receipts", "guild/headquarters/parts.html:receipts", ReceiptsView(title, views)),
    )
