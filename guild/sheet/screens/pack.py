"""An inventory as screens show it: in slots."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from guild.fifth_edition import equipment, slots, usage
from guild.fifth_edition.catalogue import ARMOUR, WEAPONS
from guild.fifth_edition.inventory import described
from guild.fifth_edition.model import Item
from guild.sheet.screens.choices import Choice

# A heap far over the limit is drawn no larger than this.
MOST_CELLS = 12
KINDS = ("armour", "weapon", "ammunition", "flask", "valuable", "gear")


class Gauge(NamedTuple):
    """A usage die."""

    die: str
    label: str
    sides: int
    mean_uses: int
    # Each die that it can be set to, from empty to full.
    ladder: tuple[Choice, ...]
    # The next one down, if there is one.
    lower: str
    is_full: bool


class Thing(NamedTuple):
    key: str
    label: str
    kind: str
    number: int
    # The slots it takes on the character.
    slots: int
    cells: int
    container: str
    # For the whole stack, if it is Guild property.
    gold: int | None
    gauge: Gauge | None
    magic: bool


class PackView(NamedTuple):
    used: int
    capacity: int
    spare: int
    over: int
    slotted: tuple[Thing, ...]
    # Carried, but taking no slots of its own.
    free: tuple[Thing, ...]
    # What coins and tokens take beyond the free hundred.
    money_slots: int
    stowed: tuple[Thing, ...]
    home: tuple[Thing, ...]


@cache
def gauge(kind: usage.Kind, die: usage.Die, full: usage.Die) -> Gauge:
    rungs = usage.LADDERS[kind][: usage.rung(kind, full) + 1]
    return Gauge(
        die,
        usage.label(kind, die),
        usage.sides(die),
        usage.mean_uses(kind, die),
        tuple(Choice(each, usage.label(kind, each)) for each in rungs),
        "" if die == "empty" else usage.stepped(kind, die, -1),
        die == full,
    )


def _thing(key: str, item: Item, taken: int) -> Thing:
    supply = item.supply
    kind = "armour" if item.base in ARMOUR else "weapon" if item.base in WEAPONS else "gear"
    return Thing(
        key,
        described(item),
        supply.kind if supply else "valuable" if item.worth is not None else kind,
        item.count,
        taken,
        min(taken, MOST_CELLS),
        item.container,
        None if item.worth is None else item.worth * item.count,
        gauge(supply.kind, supply.die, supply.full) if supply else None,
        bool(equipment.magic_key(item)),
    )


def _things(items: Mapping[str, Item], load: slots.Load) -> list[Thing]:
    return sorted(
        (_thing(key, item, load.items.get(key, 0)) for key, item in items.items()),
        key=lambda thing: (KINDS.index(thing.kind), thing.label, thing.key),
    )


def supplies(items: Mapping[str, Item], load: slots.Load) -> tuple[Thing, ...]:
    """The flasks and ammunition that are carried, in the pack's order."""
    carried = {key: item for key, item in items.items() if item.supply and item.place == "carried"}
    return tuple(sorted(_things(carried, load), key=lambda thing: not thing.slots))


def pack_view(items: Mapping[str, Item], tokens: int, capacity: int) -> PackView:
    load = slots.load_of(items, tokens)
    things = _things(items, load)
    return PackView(
        load.total,
        capacity,
        max(0, capacity - load.total),
        max(0, load.total - capacity),
        tuple(thing for thing in things if thing.slots),
        tuple(t for t in things if not t.slots and items[t.key].place == "carried"),
        load.money,
        tuple(thing for thing in things if items[thing.key].place == "stowed"),
        tuple(thing for thing in things if items[thing.key].place == "home"),
    )
