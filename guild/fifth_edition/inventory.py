"""Getting, moving and losing things."""

from collections.abc import Container
from itertools import count as counting

from games.engine.refusal import Refusal
from guild.fifth_edition import catalogue, equipment, usage
from guild.fifth_edition.model import FIFTHS, Item, Place, Sheet, Supply
from guild.fifth_edition.origins import Size
from guild.fifth_edition.srd import FLASKS
from guild.fifth_edition.usage import Die

MOST_STACKS = 120
MOST_IN_A_STACK = 1_000_000
LONGEST_STEM = 40
QUIVER: Die = "d12"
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


def _differs_only_in_use(stack: Item, item: Item) -> bool:
    """A stack that is in use has one of its things worn or wielded, so a spare can join it."""
    return vars(stack) == {**vars(item), "count": stack.count, "in_use": stack.in_use}


def put(sheet: Sheet, item: Item) -> str:
    """Add an item, to a stack of the same thing if there is one, and return its key."""
    if equipment.stacks(item):
        for key, stack in sheet.items.items():
            if stack.name == item.name and _differs_only_in_use(stack, item):
                if stack.count + item.count > MOST_IN_A_STACK:
                    raise Refusal(f"A stack holds at most {MOST_IN_A_STACK:,}. Add fewer.")
                stack.count += item.count
                return key
    if len(sheet.items) >= MOST_STACKS:
        raise Refusal(f"A sheet lists at most {MOST_STACKS} things. Drop something first.")
    stem = item.base or item.magic.partition(":")[2][:LONGEST_STEM]
    key = fresh_key(sheet.items, stem or ("flask" if item.supply else "item"))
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
    taken = item.copied()
    taken.count = count
    return taken


def receive(item: Item) -> None:
    """What is picked up or handed over is only carried, and attuned to nobody."""
    item.place, item.container, item.attuned = "carried", "", False
    # Armour is worn unasked unless it has been said not to be.
    item.in_use = False if item.base in catalogue.ARMOUR or equipment.magic_key(item) else None


def silver(item: Item) -> None:
    item.name, item.silvered = equipment.SILVERED + item.name.lower(), True


def unpacked(base: str, count: int = 1) -> list[Item]:
    """Something from the catalogue as items: a pack's contents, or a full die for each quiver."""
    good = catalogue.good(base)
    if good.contents:
        return [item for key, n in good.contents.items() for item in unpacked(key, n * count)]
    item = Item(name=good.name, base=base, fifths=round(good.slots * FIFTHS))
    if not good.ammunition:
        item.count = count
        return [item]
    item.supply = Supply(kind="ammunition", die=QUIVER, full=QUIVER)
    return [item.copied() for _ in range(min(count, MOST_STACKS + 1))]


def _supply_for(pieces: int, base: str) -> Supply:
    """A full die, or else the largest that gives no more uses on average than there are pieces."""
    ladder = usage.LADDERS["ammunition"][: usage.rung("ammunition", QUIVER) + 1]
    fitting = [die for die in ladder if usage.mean_uses("ammunition", die) <= pieces]
    die = QUIVER if pieces >= catalogue.good(base).pieces else fitting[-1]
    return Supply(kind="ammunition", die=die, full=QUIVER)


def quivers(base: str, pieces: int) -> list[Item]:
    """So many arrows or bolts as full quivers, and a smaller die for those left over."""
    full, loose = divmod(pieces, catalogue.good(base).pieces)
    items = unpacked(base, full + bool(loose))
    if loose:
        items[-1].supply = _supply_for(loose, base)
    return items


def count_by_die(sheet: Sheet, base: str) -> None:
    """Before darts are thrown, give a handful a usage die, unless one still has some left.

    The stack keeps its key, and the darts beyond a handful become a stack of spares.
    """
    carried = [
        item for item in sheet.items.values() if (item.base, item.place) == (base, "carried")
    ]
    begun = {(i.name, i.bonus) for i in carried if i.supply and i.supply.die != "empty"}
    for item in carried:
        if item.supply or (item.name, item.bonus) in begun:
            continue
        handful = min(item.count, catalogue.good(base).pieces)
        spares = item.model_copy(update={"count": item.count - handful, "in_use": None}, deep=True)
        item.supply, item.count = _supply_for(handful, base), 1
        item.fifths, item.worth = item.fifths * handful, item.worth and item.worth * handful
        if spares.count:
            put(sheet, spares)


def add_goods(sheet: Sheet, base: str, count: int = 1, place: Place = "carried") -> None:
    for item in unpacked(base, count):
        item.place = place
        put(sheet, item)


def flask(size: Size) -> Item:
    supply = Supply(kind="flask", die="empty", full=FLASKS[size].die)
    return Item(name=f"{size} flask", fifths=FLASKS[size].slots * FIFTHS, supply=supply)


def add_flask(sheet: Sheet, size: Size) -> str:
    """Add an empty flask, and return its key."""
    return put(sheet, flask(size))


def supply_of(sheet: Sheet, key: str) -> Supply:
    item = held(sheet, key)
    if item.supply is None:
        raise Refusal(f"{item.name} has no usage die. Choose a flask or some ammunition.")
    return item.supply


def steps_below_full(supply: Supply) -> int:
    return usage.rung(supply.kind, supply.full) - usage.rung(supply.kind, supply.die)


def top_up_copper(ammunition: Item, steps: int) -> int:
    """The price of raising a stack's die by so many steps: rounded up, and at most a new one's."""
    good, steps = catalogue.good(ammunition.base), min(steps, STEPS_TO_THE_PRICE)
    # Arrows are priced by the quiver, and darts singly.
    full = good.copper * (1 if good.ammunition else good.pieces)
    return -(-full * steps // STEPS_TO_THE_PRICE)


def can_be_topped_up(item: Item) -> bool:
    """For money, that is. No merchant has more of a magic dart."""
    supply, ordinary = item.supply, item.base and not (item.magic or item.bonus)
    return bool(ordinary and supply and supply.die != supply.full)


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
    elif (item := sheet.items[key]).base in catalogue.WEAPONS:
        good = catalogue.good(item.base)
        darts = min(good.pieces, usage.mean_uses(supply.kind, to))
        item.fifths = max(item.fifths, round(good.slots * FIFTHS) * darts)
    supply.die = to


def move(
    sheet: Sheet, key: str, place: Place, count: int | None = None, container: str = ""
) -> str:
    """Move some of a stack, or all of it, and return the key of where it ends up."""
    item = take(sheet, key, count)
    if item.in_use and item.place != place:
        item.in_use = None
    item.place, item.container = place, container if place == "stowed" else ""
    return put(sheet, item)


def described(item: Item) -> str:
    """Return "Torch ×3", "Longsword +1" or "Small flask of basic healing"."""
    name = f"{item.name} {item.bonus:+d}" if item.bonus else item.name
    if item.supply and item.supply.liquid and item.supply.die != "empty":
        name += f" of {item.supply.liquid.lower()}"
    return f"{name} ×{item.count:,}" if item.count > 1 else name
