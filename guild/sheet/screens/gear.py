"""What a character can wear, wield, attune to or drink, with a button for each."""

from typing import NamedTuple

from guild.fifth_edition import equipment, pools, wearing
from guild.fifth_edition.catalogue import ARMOUR
from guild.fifth_edition.inventory import described
from guild.fifth_edition.model import Item
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary.entries import MagicItem
from guild.fifth_edition.wearing import Manner


class Charges(NamedTuple):
    name: str
    left: int
    most: int


class Enchantment(NamedTuple):
    text: str
    # The key of a scroll's spell.
    spell: str
    charges: tuple[Charges, ...]
    # None if it needs no attunement.
    attuned: bool | None
    # The word on a potion's button, and whether a companion can be given it.
    dose: str
    shares: bool
    # It is used from among its holder's actions.
    acts: bool


class GearRow(NamedTuple):
    key: str
    label: str
    manner: Manner | None
    in_use: bool
    # A shield that is out of use only because both hands are busy.
    slung: bool
    may_be_second: bool
    drawbacks: tuple[str, ...]
    magic: Enchantment | None


class Taker(NamedTuple):
    character: int
    name: str


class GearView(NamedTuple):
    character: int
    on_a_job: bool
    armour_class: int
    attuned: int
    most_attuned: int
    rows: tuple[GearRow, ...]
    companions: tuple[Taker, ...]


def _enchantment(numbers: Numbers, item: Item, magic: MagicItem) -> Enchantment:
    key = equipment.magic_key(item)
    found = pools.pools_of(key, magic, item.used, numbers.values({}, None)) if item.magic else ()
    uses = [each for each in magic.actions if not each.granted]
    # A potion with several uses is chosen among the character's actions.
    dose = magic.kind == "potion" and len(uses) <= 1
    return Enchantment(
        magic.text,
        item.spell,
        tuple(
            Charges("Charges" if pool.name == magic.name else pool.name, pool.left, pool.most)
            for pool in found
            if not pool.unlimited
        ),
        item.attuned if magic.attunement else None,
        ("Apply" if key.startswith("item:oil-") else "Drink") if dose else "",
        dose and all(each.aim == "ally" for each in uses),
        not dose and bool(item.spell or any(not each.trigger for each in uses)),
    )


def _row(numbers: Numbers, key: str, item: Item) -> GearRow | None:
    magic, manner, used = equipment.magic_of(item), wearing.manner(item), numbers.outfit
    if item.place != "carried":
        # Attunement outlasts being put away, so it can still be ended.
        manner = None
    if not (magic or manner):
        return None
    busy = sum(equipment.hands(numbers.sheet.items[each]) for each in used.keys)
    return GearRow(
        key,
        described(item),
        manner,
        key in used.keys,
        equipment.is_shield(item) and item.in_use is not False and busy >= equipment.HANDS,
        key not in used.keys and wearing.can_be_second(numbers, key),
        tuple(wearing.drawbacks(numbers, item)),
        _enchantment(numbers, item, magic) if magic else None,
    )


def _rank(item: Item) -> tuple[bool, ...]:
    """Potions, which are wanted in a hurry; then armour, what is held, and the rest."""
    magic = equipment.magic_of(item)
    return (
        not (magic and magic.kind == "potion"),
        item.base not in ARMOUR,
        not equipment.hands(item),
    )


def gear_view(
    character: int, numbers: Numbers, companions: tuple[Taker, ...] | None = None
) -> GearView:
    """With no `companions` it is for headquarters. A row never moves when its button is tapped."""
    items = numbers.sheet.items
    at_hand = sorted(
        (_rank(item), item.name, key)
        for key, item in items.items()
        if item.place == "carried" or item.attuned
    )
    return GearView(
        character,
        companions is not None,
        numbers.armour_class,
        sum(item.attuned for item in items.values()),
        wearing.MOST_ATTUNED,
        tuple(filter(None, (_row(numbers, key, items[key]) for _, _, key in at_hand))),
        companions or (),
    )
