"""A dead character's gear: handing it down, and taking it back."""

from collections.abc import Iterable

from guild.fifth_edition import inventory
from guild.fifth_edition.model import Item, Sheet


def _has_room(sheet: Sheet, item: Item) -> bool:
    return len(sheet.items) < inventory.MOST_STACKS and item.count <= inventory.MOST_IN_A_STACK // 2


def hand_down(owner: Sheet, heir: Sheet) -> list[Item]:
    """It waits at home, so that the heir is not weighed down. What will not fit is buried."""
    handed = []
    for key, item in list(owner.items.items()):
        if _has_room(heir, item):
            handed.append(owner.items.pop(key))
            unused = {"place": "home", "in_use": None, "attuned": False}
            inventory.put(heir, item.model_copy(update=unused, deep=True))
    return handed


def _is_like(one: Item, other: Item) -> bool:
    return (one.name, one.base, one.bonus) == (other.name, other.base, other.bonus)


def take_back(owner: Sheet, heir: Sheet, handed: Iterable[Item]) -> None:
    """As much as the heir still has, from their things at home first, and the newest first."""
    for item in handed:
        wanted = item.count
        alike = [key for key, held in reversed(heir.items.items()) if _is_like(held, item)]
        for key in sorted(alike, key=lambda key: heir.items[key].place != "home"):
            if wanted and _has_room(owner, item):
                taken = inventory.take(heir, key, min(wanted, heir.items[key].count))
                wanted -= taken.count
                inventory.put(owner, taken.model_copy(update={"place": item.place}))
