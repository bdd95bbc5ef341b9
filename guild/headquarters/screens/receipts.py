"""What has been bought or built since the last payout, each with its reversal."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region
from guild.campaign.selectors.state import Facts
from guild.headquarters.actions.reversal import past_reversing
from guild.headquarters.selectors.lookups import Receipt

MOST_SHOWN = 30


class ReceiptView(NamedTuple):
    number: int
    reason: str
    cost: str
    notes: tuple[str, ...]
    reversible: bool


def receipt_view(facts: Facts, viewer: Viewer, receipt: Receipt) -> ReceiptView:
    price, unit = receipt.details.get("price"), "UP" if receipt.kind == "upgrade" else "RT"
    return ReceiptView(
        receipt.number,
        receipt.reason,
        f"{price:,} {unit}" if price else "",
        tuple(receipt.details.get("notes", ())),
        not viewer.is_screen and past_reversing(facts, viewer, receipt) is None,
    )


def receipt_list(
    facts: Facts, viewer: Viewer, title: str, receipts: Iterable[Receipt]
) -> tuple[Region, ...]:
    views = tuple(receipt_view(facts, viewer, each) for each in list(receipts)[:MOST_SHOWN])
    return (
        (Leaf("hq-receipts", "guild/headquarters/parts.html:receipts", (title, views)),)
        if views
        else ()
    )
