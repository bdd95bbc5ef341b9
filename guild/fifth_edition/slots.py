"""How many slots things take."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.model import FIFTHS, Item, Sheet

COIN = "coin"


class Load(NamedTuple):
    # By the item's key.
    items: dict[str, int]
    # Coins and Requisition Tokens share their slots, and their free hundred.
    money: int

    @property
    def total(self) -> int:
        return sum(self.items.values()) + self.money


def stack_slots(count: int, fifths: int, bundle: int = 1) -> int:
    """A part bundle counts as a bundle, and a stack is rounded up to whole slots."""
    bundles = -(-count // bundle)
    return -(-bundles * fifths // FIFTHS)


def bulk(items: Iterable[Item]) -> int:
    """The slots that things take in a container, where nothing rides free."""
    return sum(
        stack_slots(item.count, item.fifths, GOODS[item.base].bundle if item.base else 1)
        for item in items
    )


def load_of(items: Mapping[str, Item], tokens: int = 0) -> Load:
    taken: dict[str, int] = {}
    free: dict[str, int] = {}
    coins = tokens
    for key, item in items.items():
        if item.place != "carried":
            continue
        if item.base == COIN:
            coins += item.count
        elif item.base:
            good = GOODS[item.base]
            allowance = free.get(item.base, good.free)
            free[item.base] = max(0, allowance - item.count)
            taken[key] = stack_slots(max(0, item.count - allowance), item.fifths, good.bundle)
        else:
            taken[key] = stack_slots(item.count, item.fifths)
    coin = GOODS[COIN]
    return Load(taken, stack_slots(max(0, coins - coin.free), FIFTHS, coin.bundle))


def carried(sheet: Sheet) -> Load:
    return load_of(sheet.items, sheet.tokens_carried)
