"""What a character is wearing and wielding, out of all that they carry."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from games.engine.content import Content, load
from guild.fifth_edition import library
from guild.fifth_edition.catalogue import ARMOUR, WEAPONS
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.modifiers import Source
from guild.fifth_edition.srd import FOLDER
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.entries import MagicItem
from guild.fifth_edition.vocabulary.words import mentioned


class _Training(Content):
    armour: tuple[str, ...] = ()
    as_second: tuple[str, ...] = ()


class _Classes(Content):
    classes: dict[str, _Training]


_TRAINING = load(FOLDER / "training.toml", _Classes).classes
_ANY_ARMOUR = ("light", "medium", "heavy", "shield")


class Outfit(NamedTuple):
    """The keys of what is in use."""

    suit: str = ""
    shield: str = ""
    weapons: tuple[str, ...] = ()
    # Magic things that are neither armour nor weapons.
    worn: tuple[str, ...] = ()

    @property
    def keys(self) -> set[str]:
        return {self.suit, self.shield, *self.weapons, *self.worn} - {""}


def training(sheet: Sheet) -> set[str]:
    """Weights of armour, kinds of weapon and single weapons. A guild's own class has any armour."""
    known = {*sheet.race.weapons, *(sheet.subrace.weapons if sheet.subrace else ())}
    for at, career in enumerate(sheet.careers):
        if not (level := sheet.level_in(at)):
            continue
        taught = _TRAINING.get(career.facts.name)
        if taught and at:
            known.update(taught.as_second)
        else:
            known.update(career.facts.weapons, taught.armour if taught else _ANY_ARMOUR)
        if career.archetype and career.archetype.heavy_armour and level >= career.archetype.level:
            known.add("heavy")
    return known


def protection(item: Item, dexterity: int) -> int:
    armour = ARMOUR[item.base]
    allowed = {"light": dexterity, "medium": min(dexterity, 2)}.get(armour.weight, 0)
    return armour.protection + item.bonus + allowed


def outfit(sheet: Sheet, dexterity: int, bare: int) -> Outfit:
    """Where nobody has said, the best trained armour is worn if it beats the `bare` armour class.

    A shield is slung for as long as both hands are busy.
    """
    trained, suits, shields = training(sheet), [], []
    weapons: list[str] = []
    worn: list[str] = []
    for key, item in sorted(sheet.items.items()):
        if item.place != "carried" or item.in_use is False:
            continue
        if armour := ARMOUR.get(item.base):
            ranked = (bool(item.in_use), protection(item, dexterity), key)
            if armour.weight == "shield" and (item.in_use or "shield" in trained):
                shields.append(ranked)
            elif item.in_use or (armour.weight in trained and ranked[1] > bare):
                suits.append(ranked)
        elif item.in_use:
            (weapons if item.base in WEAPONS else worn).append(key)
    hands = sum(1 + WEAPONS[sheet.items[key].base].two_handed for key in weapons)
    return Outfit(
        max(suits)[2] if suits else "",
        max(shields)[2] if shields and hands < 2 else "",
        tuple(weapons),
        tuple(worn),
    )


def wield(sheet: Sheet, key: str, *, second: bool = False) -> None:
    """Take up a weapon, putting away the others; or, as the `second`, all but one light one."""
    held = [k for k, i in sorted(sheet.items.items()) if i.in_use and i.base in WEAPONS]
    if key in held:
        return
    kept = [k for k in held if second and WEAPONS[sheet.items[k].base].light][:1]
    for each in held:
        sheet.items[each].in_use = True if each in kept else None
    sheet.items[key].in_use = True


def words(sheet: Sheet, used: Outfit) -> set[str]:
    found = {"shield"} if used.shield else set()
    if used.suit:
        found |= {"armoured", f"{ARMOUR[sheet.items[used.suit].base].weight}-armour"}
    return found


def magic_of(item: Item) -> MagicItem | None:
    return library.find(item.magic, MagicItem, item.homebrew) if item.magic else None


def working(sheet: Sheet) -> Iterator[tuple[str, Item, MagicItem]]:
    """The magic items that are carried, and attuned if they have to be."""
    for key, item in sheet.items.items():
        magic = magic_of(item) if item.place == "carried" else None
        if magic and (item.attuned or not magic.attunement):
            yield key, item, magic


def magic_sources(sheet: Sheet, used: Outfit) -> Iterator[Source]:
    """A weapon that is put away still has the modifiers of its own attacks."""
    for key, item, magic in working(sheet):
        modifiers = [m for m in magic.modifiers if key in used.keys or "this" in mentioned(m.when)]
        if modifiers:
            yield Source(item.name, modifiers, item=key)


def burdens(sheet: Sheet, used: Outfit, trained: Set[str], strength: int) -> Iterator[Source]:
    """What armour costs its wearer."""
    for key in filter(None, (used.suit, used.shield)):
        item = sheet.items[key]
        armour, magic, name = ARMOUR[item.base], magic_of(item), item.name.lower()
        if armour.weight not in trained and item.base not in trained:
            yield Source(f"untrained in {name}", _UNTRAINED)
        if magic and magic.light:
            continue
        if armour.noisy:
            yield Source(name, _NOISY)
        if strength < armour.strength and sheet.race.name != "Dwarf":
            yield Source(name, _TOO_HEAVY)


# Built without validation, which would have to compile the model at start-up.
_UNTRAINED = (
    Modifier.model_construct(when="attack|save|check str|dex", does="disadvantage"),
    Modifier.model_construct(when="casting", does="block"),
)
_NOISY = (Modifier.model_construct(when="check stealth", does="disadvantage"),)
_TOO_HEAVY = (Modifier.model_construct(when="speed", add="-10"),)
