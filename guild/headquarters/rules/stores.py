"""A basket in the Stores: what it holds, and what it comes to."""

from typing import NamedTuple

from pydantic import Field

from games.engine.audience import Public
from games.engine.commands import StrictModel
from games.engine.refusal import Refusal
from guild.fifth_edition import catalogue, inventory, usage
from guild.fifth_edition.model import Item, Sheet

MOST_LINES = 40
MOST_OF_A_GOOD = 100


class Order(StrictModel):
    # How many, by the catalogue's key.
    goods: Public[dict[str, int]] = Field(default_factory=dict)
    # The keys of the character's own stacks of ammunition, to be filled.
    top_ups: Public[tuple[str, ...]] = ()


class OrderLine(NamedTuple):
    key: str
    name: str
    # 0 for a top-up.
    number: int
    copper: int


def top_ups(sheet: Sheet) -> dict[str, OrderLine]:
    """The ammunition that is not full."""
    lines = {}
    for key, item in sheet.items.items():
        if (supply := item.supply) and inventory.can_be_topped_up(item):
            copper = inventory.top_up_copper(item, inventory.steps_below_full(supply))
            name = f"{item.name}, from {usage.label(supply.kind, supply.die)} to {supply.full}"
            lines[key] = OrderLine(key, name, 0, copper)
    return lines


def lines(order: Order, sheet: Sheet) -> list[OrderLine]:
    goods = [(key, catalogue.good(key), number) for key, number in order.goods.items()]
    return [
        *(OrderLine(key, good.name, number, good.copper * number) for key, good, number in goods),
        *(line for key, line in top_ups(sheet).items() if key in order.top_ups),
    ]


def gold(copper: int) -> str:
    """Return "1,500" or "0.05"."""
    return f"{copper / 100:,.2f}".rstrip("0").rstrip(".")


def hand_back(sheet: Sheet, goods: dict[str, int]) -> None:
    """Take bought goods off a sheet, wherever they have been put since."""
    for key, number in goods.items():
        for bought in inventory.unpacked(key, number):
            _hand_back(sheet, bought)


def _hand_back(sheet: Sheet, bought: Item) -> None:
    owed = bought.count
    for key, item in reversed(list(sheet.items.items())):
        if owed and (item.base, item.name, item.supply) == (
            bought.base,
            bought.name,
            bought.supply,
        ):
            owed -= inventory.take(sheet, key, min(owed, item.count)).count
    if owed:
        raise Refusal(f"{sheet.name} no longer has all that was bought: {bought.name}.")
