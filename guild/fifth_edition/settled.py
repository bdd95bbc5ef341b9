"""A sheet without what a fight keeps changing, and that no number or option follows from.

What is worked out from a sheet can be kept for as long as this stays equal. A new field counts
until it is listed here, so forgetting one costs time, and gives no wrong number.
"""

from collections.abc import Mapping
from typing import Any

from games.engine.working_copy import origin
from guild.fifth_edition.model import Item, Lasting, Sheet
from guild.fifth_edition.usage import RESTED

_UNTOUCHED: dict[str, object] = {
    **{name: {} for name in ("used", "slots_used", "hit_dice_used", "counters")},
    **dict.fromkeys(("temporary_hp", "stress", "death_successes", "death_failures"), 0),
    **dict.fromkeys(("stable", "relentless_used", "cure_tried"), False),
    "burnout": RESTED,
    "snapped": (),
    "notes": "",
}
_PASSING = {*_UNTOUCHED, "hp"}


def settled_effects(held: Mapping[str, Lasting]) -> dict[str, Lasting]:
    """Without concentration, which is no effect, or what each turn and blow writes on one."""
    fresh = {"due": False, "beast_hp": 0}
    return {
        key: each.model_copy(update=fresh) if each.due or each.beast_hp else each
        for key, each in held.items()
        if each.step is not None
    }


def _refilled(item: Item) -> Item:
    supply = item.supply
    if supply is None or supply.die == supply.full:
        return item
    return item.model_copy(update={"supply": supply.model_copy(update={"die": supply.full})})


def settled(sheet: Sheet) -> dict[str, Any]:
    """Its fields. 1 hit point means conscious."""
    return {
        **vars(sheet),
        **_UNTOUCHED,
        "hp": min(sheet.hp, 1),
        "items": {k: _refilled(item) if item.supply else item for k, item in sheet.items.items()},
        "lasting": settled_effects(sheet.lasting),
    }


def comparable(sheet: Sheet) -> dict[str, Any]:
    """`settled`, with its many small models as dicts, which are compared without a call each."""
    fields = settled(sheet)
    items = fields["items"]
    fields["items"] = dict(zip(items, map(vars, items.values()), strict=True))
    fields["levels"], fields["careers"] = [*map(vars, sheet.levels)], [*map(vars, sheet.careers)]
    return fields


def settles_as(sheet: Sheet) -> Sheet | None:
    """The snapshot's sheet that a move's was copied from, unless they may now settle apart."""
    original, written = origin(sheet) or (None, set())
    if original is None or bool(original.hp) != bool(sheet.hp):
        return None
    return original if written <= _PASSING else None
