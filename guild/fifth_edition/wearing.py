"""Putting things on, taking them up, and attuning to them: on a job and at home alike."""

from typing import NamedTuple

from games.engine.refusal import Refusal
from games.engine.text import listing
from guild.fifth_edition import equipment, inventory
from guild.fifth_edition.catalogue import ARMOUR, WEAPONS
from guild.fifth_edition.equipment import HANDS, hands, is_shield, magic_of
from guild.fifth_edition.inventory import described
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers

MOST_ATTUNED = 3


class Manner(NamedTuple):
    """The words for using one kind of thing."""

    state: str
    start: str
    stop: str
    starts: str
    stops: str


WORN = Manner("Worn", "Wear", "Take off", "puts on", "takes off")
WIELDED = Manner("Wielded", "Wield", "Put away", "wields", "puts away")
READY = Manner("Ready", "Ready", "Put away", "readies", "puts away")


def manner(item: Item) -> Manner | None:
    """None for what only has to be carried. A wand is taken in hand as it is used."""
    if item.base in ARMOUR or item.base in WEAPONS:
        return WIELDED if is_shield(item) or hands(item) else WORN
    magic = magic_of(item)
    if magic is None or magic.consumed or magic.kind == "ammunition":
        return None
    if hands(item):
        return WIELDED if magic.modifiers else None
    if magic.modifiers or magic.kind == "ring":
        return WORN
    return READY if magic.actions or magic.uses else None


def drawbacks(numbers: Numbers, item: Item) -> list[str]:
    if item.base in WEAPONS and not numbers.wields(item.base):
        return ["Untrained: no proficiency bonus to hit."]
    if item.base not in ARMOUR:
        return []
    trained, strength = numbers.wears(item.base), numbers.scores["str"]
    found = equipment.drawbacks(numbers.sheet, item, trained=trained, strength=strength)
    return [each.text for each in found]


def can_be_second(numbers: Numbers, key: str) -> bool:
    """Whether it and the one weapon that is wielded are both light."""
    bases = [numbers.sheet.items[each].base for each in {key, *numbers.outfit.weapons}]
    return len(bases) == HANDS and all(base in WEAPONS and WEAPONS[base].light for base in bases)


def _name(sheet: Sheet, key: str) -> str:
    return described(sheet.items[key].model_copy(update={"count": 1}))


def wear(sheet: Sheet, key: str, *, on: bool, second: bool = False) -> list[str]:
    """Wear or wield a thing, or stop. Returns what happened, or nothing if it was already so."""
    item, before = inventory.held(sheet, key), Numbers(sheet)
    used, armour_class = before.outfit, before.armour_class
    if not (how := manner(item)):
        raise Refusal(f"{item.name} is not worn or wielded. It only has to be carried.")
    if item.place != "carried":
        raise Refusal(f"{item.name} is not being carried. Fetch it first.")
    if before.beast:
        raise Refusal(f"{sheet.name}’s gear is part of a beast’s shape until they change back.")
    if on == (key in used.keys):
        return []
    _change(sheet, key, on=on, second=second, shield=bool(used.shield))
    after = Numbers(sheet)
    told = [f"{sheet.name} {how.starts if on else how.stops}: {_name(sheet, key)}."]
    if displaced := sorted(used.keys - after.outfit.keys - {key}):
        told.append(f"Now only carried: {listing(_name(sheet, each) for each in displaced)}.")
    told += [f"Armour class {after.armour_class}."] * (after.armour_class != armour_class)
    return told + drawbacks(after, item) * on


def _change(sheet: Sheet, key: str, *, on: bool, second: bool, shield: bool) -> None:
    item = sheet.items[key]
    if item.base in ARMOUR:
        # The others are ruled out too, or the next best would be worn unasked.
        for other in sheet.items.values():
            if other.base in ARMOUR and is_shield(other) == is_shield(item):
                other.in_use = False
    if on and item.base in WEAPONS:
        equipment.wield(sheet, key, second=second)
        return
    item.in_use = on
    if on and is_shield(item):
        equipment.free_hands(sheet, HANDS - 1)
    elif on and hands(item):
        equipment.free_hands(sheet, HANDS - shield, keeping={key})


def attune(sheet: Sheet, key: str, *, on: bool) -> list[str]:
    """Returns what happened, or nothing if it was already so."""
    item = inventory.held(sheet, key)
    if item.attuned == on:
        return []
    if not on:
        item.attuned = False
        return [f"{sheet.name} ends their attunement: {described(item)}."]
    magic, others = magic_of(item), [each for each in sheet.items.values() if each.attuned]
    if magic is None or not magic.attunement:
        raise Refusal(f"{item.name} needs no attunement.")
    if item.place != "carried":
        raise Refusal(f"{item.name} is not being carried. Fetch it first.")
    if any(each.magic == item.magic for each in others):
        raise Refusal(
            f"{sheet.name} is already attuned to one of those, and a second adds nothing."
        )
    if len(others) >= MOST_ATTUNED:
        names = listing((each.name for each in others), "or")
        raise Refusal(
            f"Nobody is attuned to more than {MOST_ATTUNED} things. First give up {names}."
        )
    item.attuned = True
    who = f", and is only for {magic.attuned_by}" if magic.attuned_by else ""
    return [
        f"{sheet.name} attunes to: {described(item)}.",
        f"The table decides: attuning takes a short rest{who}.",
    ]
