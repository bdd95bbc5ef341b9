"""Getting, moving and losing things."""

from collections.abc import Container
from itertools import count as counting

from games.engine.refusal import Refusal
from guild.fifth_edition import catalogue, usage
from guild.fifth_edition.model import FIFTHS, Item, Place, Sheet, Supply
from guild.fifth_edition.origins import Size
from guild.fifth_edition.srd import FLASKS
from guild.fifth_edition.usage import Die

MOST_STACKS = 120
MOST_IN_A_STACK = 1_000_000
QUIVER: Die = "d12"
# So many darts are as good as a quiver.
FULL_HANDFUL = 10
# A step of an ammunition die costs a fifth of a new stack.
STEPS_TO_THE_PRICE = 5


def fresh_key(taken: Container[str], stem: str) -> str:
    return next(key for n in counting(1) if (key := f"{stem}-{n}" if n > 1 else stem) not in taken)


def held(sheet: Sheet, key: str) -> Item:
    if key not in sheet.items:
        raise Refusal(f"{sheet.name or 'This character'} no longer has that.")
    return sheet.items[key]


def picked(sheet: Sheet, key: str) -> Item:
    """The item chosen on a packing form, which may be sent with none chosen."""
    if not key:
        raise Refusal("Tap something in the pack first.")
    return held(sheet, key)


def put(sheet: Sheet, item: Item) -> str:
    """Add an item, to a stack of the same thing if there is one, and return its key."""
    if item.supply is None:
        for key, stack in sheet.items.items():
            if stack.name == item.name and stack == item.model_copy(update={"count": stack.count}):
                if stack.count + item.count > MOST_IN_A_STACK:
                    raise Refusal(f"A stack holds at most {MOST_IN_A_STACK:,}. Add fewer.")
                stack.count += item.count
                return key
    if len(sheet.items) >= MOST_STACKS:
        raise Refusal(f"A sheet lists at most {MOST_STACKS} things. Drop something first.")
    key = fresh_key(sheet.items, item.base or ("flask" if item.supply else "item"))
    sheet.items[key] = item
    return key


def take(sheet: Sheet, key: str, count: int | None = None) -> Item:
    """Remove some of a stack, or all of it, and return what was removed."""
    item = held(sheet, key)
    if count is None or count == item.count:
        return sheet.items.pop(key)
    if not 0 < count < item.count:
        raise Refusal(f"{item.name}: choose a number from 1 to {item.count:,}.")
    item.count -= count
    return item.model_copy(update={"count": count})


def unpacked(base: str, count: int = 1) -> list[Item]:
    """Something from the catalogue as items: a pack's contents, or a full die for each quiver."""
    good = catalogue.good(base)
    if good.contents:
        return [item for key, n in good.contents.items() for item in unpacked(key, n * count)]
    item = Item(name=good.name, base=base, fifths=round(good.slots * FIFTHS))
    if not good.ammunition:
        return [item.model_copy(update={"count": count})]
    item.supply = Supply(kind="ammunition", die=QUIVER, full=QUIVER)
    return [item.copied() for _ in range(min(count, MOST_STACKS + 1))]


def count_by_die(sheet: Sheet, base: str) -> None:
    """Turn each handful of darts into a supply with a usage die, when they are first thrown."""
    for item in sheet.items.values():
        if item.base == base and item.supply is None:
            fewer = (d for d in usage.LADDERS["ammunition"] if d != "d20")
            fitting = [d for d in fewer if usage.mean_uses("ammunition", d) <= item.count]
            die = QUIVER if item.count >= FULL_HANDFUL else fitting[-1]
            item.supply = Supply(kind="ammunition", die=die, full=QUIVER)
            item.fifths, item.count = item.fifths * item.count, 1


def add_goods(sheet: Sheet, base: str, count: int = 1, place: Place = "carried") -> None:
    for item in unpacked(base, count):
        item.place = place
        put(sheet, item)


def add_flask(sheet: Sheet, size: Size) -> str:
    """Add an empty flask, and return its key."""
    flask = FLASKS[size]
    supply = Supply(kind="flask", die="empty", full=flask.die)
    return put(sheet, Item(name=f"{size} flask", fifths=flask.slots * FIFTHS, supply=supply))


def supply_of(sheet: Sheet, key: str) -> Supply:
    item = held(sheet, key)
    if item.supply is None:
        raise Refusal(f"{item.name} has no usage die. Choose a flask or some ammunition.")
    return item.supply


def steps_below_full(supply: Supply) -> int:
    return usage.rung(supply.kind, supply.full) - usage.rung(supply.kind, supply.die)


def top_up_copper(ammunition: Item, steps: int) -> int:
    """The price of raising a stack's die by so many steps: rounded up, and at most a new one's."""
    steps = min(steps, STEPS_TO_THE_PRICE)
    return -(-catalogue.good(ammunition.base).copper * steps // STEPS_TO_THE_PRICE)


def refill(sheet: Sheet, key: str, to: Die | None = None, liquid: str = "") -> None:
    """Raise a flask or a stack of ammunition to a die; by default, to full."""
    supply = supply_of(sheet, key)
    to = to or supply.full
    if usage.rung(supply.kind, to) > usage.rung(supply.kind, supply.full):
        raise Refusal(f"That holds a {supply.full} at most. Choose a smaller die.")
    if usage.rung(supply.kind, to) <= usage.rung(supply.kind, supply.die):
        raise Refusal("It already holds that much.")
    if supply.kind == "flask":
        if supply.die != "empty" and liquid not in ("", supply.liquid):
            raise Refusal(f"That flask still holds {supply.liquid}. Liquids cannot be mixed.")
        if not (liquid or supply.liquid):
            raise Refusal("Choose a liquid for the flask.")
        supply.liquid = liquid or supply.liquid
    supply.die = to


def move(
    sheet: Sheet, key: str, place: Place, count: int | None = None, container: str = ""
) -> str:
    """Move some of a stack, or all of it, and return the key of where it ends up."""
    item = take(sheet, key, count)
    item.place, item.container = place, container if place == "stowed" else ""
    return put(sheet, item)


def described(item: Item) -> str:
    """Return "Torch ×3", "Longsword +1" or "Small flask of basic healing"."""
    name = f"{item.name} {item.bonus:+d}" if item.bonus else item.name
    if item.supply and item.supply.liquid and item.supply.die != "empty":
        name += f" of {item.supply.liquid.lower()}"
    return f"{name} ×{item.count:,}" if item.count > 1 else name
