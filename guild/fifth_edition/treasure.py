"""Magic as things in a pack, and what the Guild counts them as worth."""

from collections.abc import Mapping

from guild.fifth_edition import library
from guild.fifth_edition.catalogue import GOODS, Good
from guild.fifth_edition.loot_names import label, scroll_name
from guild.fifth_edition.model import FIFTHS, Item
from guild.fifth_edition.vocabulary.entries import MagicItem, Rarity, Spell

# Gold. Each is about the whole treasure of a job at the levels where such things turn up.
WORTHS: dict[Rarity, int] = {
    "common": 100,
    "uncommon": 400,
    "rare": 2_000,
    "very rare": 10_000,
    "legendary": 40_000,
    "artifact": 100_000,
}
# So many pieces of magic ammunition are worth one potion of their rarity.
PIECES_TO_A_POTION = 10
BEST_PLUS = 3
_BY_PLUS: tuple[Rarity, ...] = ("common", "uncommon", "rare", "very rare")
_SCROLLS = ("cantrip", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")
_ALSO_GOODS = {good.magic: key for key, good in GOODS.items() if good.magic}


def worth_of(magic: MagicItem) -> int:
    if magic.worth is not None:
        return magic.worth
    worth = WORTHS[magic.rarity] // (2 if magic.consumed else 1)
    return worth // PIECES_TO_A_POTION if magic.kind == "ammunition" else worth


def worth_of_plus(plus: int) -> int:
    return WORTHS[_BY_PLUS[max(0, min(plus, BEST_PLUS))]]


def plus_key(good: Good, plus: int) -> str:
    """The key of the entry for a weapon, armour or ammunition that has nothing but a plus."""
    family = "weapon" if good.weapon else "ammunition" if good.ammunition else ""
    if good.armour:
        family = "shield" if good.armour.weight == "shield" else "armor"
    return f"item:{family}-{min(plus, BEST_PLUS)}" if family and plus > 0 else ""


def single(base: str) -> Item:
    """One of a good. A piece of ammunition that is counted singly has no die."""
    good = GOODS[base]
    return Item(
        name=good.name, base=base, fifths=1 if good.ammunition else round(good.slots * FIFTHS)
    )


def made(key: str, magic: MagicItem, homebrew: Mapping[str, str], base: str = "") -> Item:
    """`base` is one of its bases; by default, the first."""
    base = base or next(iter(magic.bases), "") or _ALSO_GOODS.get(key, "")
    item = single(base) if base else Item(name="", fifths=round(magic.slots * FIFTHS))
    if not base or key != plus_key(GOODS[base], magic.bonus):
        item.name = label(magic) + f" ({item.name.lower()})" * (len(magic.bases) > 1)
    item.magic, item.homebrew = key, library.needed_by(key, homebrew)
    item.bonus, item.worth = magic.bonus, worth_of(magic)
    return item


def scroll_key(spell: Spell) -> str:
    return f"item:spell-scroll-{_SCROLLS[spell.level]}"


def inscribe(scroll: Item, key: str, spell: Spell, homebrew: Mapping[str, str]) -> None:
    scroll.name, scroll.spell = scroll_name(spell), key
    scroll.homebrew |= library.needed_by(key, homebrew)
