"""Starting equipment: the class's own choices, and no gold."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from games.engine.content import Content, load
from games.engine.refusal import Refusal
from games.engine.text import listing
from guild.fifth_edition import inventory
from guild.fifth_edition.catalogue import ARMOUR, GOODS, SHELVES, WEAPONS
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability, CharacterClass
from guild.fifth_edition.slots import carried, load_of
from guild.fifth_edition.srd import FOLDER


class Kit(Content):
    choices: tuple[tuple[str, ...], ...]
    always: str = ""
    if_proficient: tuple[str, ...] = ()
    # The picks that suit somebody whose Dexterity is better than their Strength.
    nimble: tuple[str, ...] = ()
    # The ability that its owner attacks with: the better, if there are two.
    fights_with: tuple[Ability, ...] = ("str", "dex")


class _Kits(Content):
    groups: dict[str, tuple[str, ...]]
    kits: dict[str, Kit]


class Option(NamedTuple):
    key: str
    label: str


_content = load(FOLDER / "kits.toml", _Kits)
KITS = _content.kits
_GROUPS = _content.groups | {
    training + suffix: tuple(
        key for key, w in WEAPONS.items() if w.training == training and not (suffix and w.ranged)
    )
    for training in ("simple", "martial")
    for suffix in ("", "-melee")
}


def _goods(option: str) -> Counter[str]:
    found: Counter[str] = Counter()
    for part in filter(None, option.split("+")):
        base, _, count = part.partition("*")
        found[base] += int(count or 1)
    return found


def _label(option: str) -> str:
    goods = _goods(option).items()
    names = (GOODS[base].name + (f" ×{count}" if count > 1 else "") for base, count in goods)
    return listing(names).capitalize()


@cache
def _options(choice: tuple[str, ...]) -> tuple[Option, ...]:
    found: dict[frozenset[tuple[str, int]], Option] = {}
    for option in choice:
        parts = [_GROUPS[part[1:]] if part[0] == "@" else (part,) for part in option.split("+")]
        for key in map("+".join, product(*parts)):
            found.setdefault(frozenset(_goods(key).items()), Option(key, _label(key)))
    return tuple(found.values())


def kit_of(calling: CharacterClass) -> Kit:
    return KITS.get(calling.kit, KITS["adventurer"])


def _kit(sheet: Sheet) -> Kit:
    return kit_of(sheet.careers[0].facts)


def choices(sheet: Sheet) -> tuple[tuple[Option, ...], ...]:
    """One tuple of options for each pick, the usual one first."""
    kit, numbers = _kit(sheet), Numbers(sheet)
    heavy = any(archetype.heavy_armour for archetype, _ in numbers.archetypes)
    unfit = {k for k in kit.if_proficient if not (numbers.wields(k) if k in WEAPONS else heavy)}
    return tuple(
        tuple(option for option in _options(choice) if option.key not in unfit)
        for choice in kit.choices
    )


def suggested(sheet: Sheet) -> list[str]:
    mods = Numbers(sheet).modifiers
    suiting = _kit(sheet).nimble if mods["dex"] > mods["str"] else ()
    picks: list[str] = []
    for options in choices(sheet):
        fresh = (each.key for each in options if each.key in suiting and each.key not in picks)
        picks.append(next(fresh, options[0].key))
    return picks


def always(sheet: Sheet) -> str:
    """What the class gives besides the picks, in words."""
    return _label(_kit(sheet).always)


def _items(sheet: Sheet) -> list[Item]:
    goods = _goods("+".join((*sheet.kit, _kit(sheet).always)))
    return [item for base, count in goods.items() for item in inventory.unpacked(base, count)]


def choosing_error(sheet: Sheet) -> str | None:
    settled = "Starting equipment is settled once a character has been on a job."
    return None if sheet.kit_open else settled


def choose(sheet: Sheet, picks: Sequence[str]) -> None:
    """Swap the starting equipment for these picks, and leave at home what does not fit."""
    if reason := choosing_error(sheet):
        raise Refusal(reason)
    offered = choices(sheet)
    if len(picks) != len(offered) or any(
        pick not in dict(options) for pick, options in zip(picks, offered, strict=True)
    ):
        raise Refusal("Pick one of the class's options from each list.")
    for item in _items(sheet) if sheet.kit else ():
        _hand_back(sheet, item)
    sheet.kit = tuple(picks)
    for item in _items(sheet):
        inventory.put(sheet, item)
    lighten(sheet)


def _hand_back(sheet: Sheet, issued: Item) -> None:
    owed = issued.count
    for key, item in list(sheet.items.items()):
        if owed and (item.base, item.name) == (issued.base, issued.name):
            owed -= inventory.take(sheet, key, min(owed, item.count)).count


def lighten(sheet: Sheet) -> None:
    """Leave things at home until the rest fits: spares, then camp gear, and arms last of all."""

    def priority(key: str) -> tuple[int, int]:
        item = sheet.items[key]
        if item.base in ARMOUR or item.supply:
            return 4, 0
        if item.base in WEAPONS or item.base in SHELVES["Focuses"]:
            return 3, -list(sheet.items).index(key)
        if item.base in SHELVES["Tools"]:
            return 2, 0
        return int(item.count <= 2), -taken.items[key]

    # They are counted out one at a time, and then each stack is moved once.
    capacity, spares = Numbers(sheet).capacity, Counter[str]()
    taken = carried(sheet)
    while taken.total > capacity:
        bulky = [key for key, slots in taken.items.items() if slots]
        if not bulky:
            break
        key = min(bulky, key=priority)
        (item := sheet.items[key]).count -= 1
        spares[key] += 1
        # Stacks of one good share what rides free.
        alike = {k: each for k, each in sheet.items.items() if each.base == item.base}
        taken.items.update(load_of(alike).items)
    for key, number in spares.items():
        sheet.items[key].count += number
        inventory.move(sheet, key, "home", number)
