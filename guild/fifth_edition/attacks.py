"""What a character can attack with, and the numbers for each."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.text import signed
from guild.fifth_edition import equipment
from guild.fifth_edition.catalogue import GOODS, WEAPONS, Weapon
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.usage import rung

UNARMED = "unarmed"
_FISTS = Weapon.model_construct(training="simple", dice=(1, 1), harm="bludgeoning")
# The other ways to use a weapon, and how each is named.
WAYS = {"": "", "two-handed": " (two hands)", "thrown": " (thrown)", "off-hand": " (off hand)"}


class Attack(NamedTuple):
    # An item's key or `UNARMED`, and a key of `WAYS`.
    item: str
    way: str
    name: str
    ability: Ability
    bonus: int
    # How many dice and their sides. One-sided dice are a flat amount.
    dice: tuple[int, int] | None
    plus: int
    harm: str
    fires: str
    reach: str
    # What is true of its rolls, for modifiers.
    words: frozenset[str]

    @property
    def key(self) -> str:
        return f"{self.item}/{self.way}" if self.way else self.item

    @property
    def formula(self) -> str:
        count, sides = self.dice or (0, 1)
        return f"{count}{f'd{sides}' if sides > 1 else ''}{self.plus:+d}"

    @property
    def amount(self) -> str:
        """Return "1d8+3", or nothing for an attack with no damage of its own."""
        if self.dice is None:
            return ""
        if self.dice[1] == 1:
            return str(max(0, self.dice[0] + self.plus))
        return f"{self.dice[0]}d{self.dice[1]}{signed(self.plus) if self.plus else ''}"

    @property
    def damage(self) -> str:
        """Return "1d8+3 slashing"."""
        return f"{self.amount} {self.harm}" if self.dice else ""


def _words(numbers: Numbers, key: str, item: Item, weapon: Weapon, way: str) -> set[str]:
    melee, wielded = not (weapon.ranged or way == "thrown"), numbers.outfit.weapons
    for_monks = weapon.training == "simple" and not (weapon.ranged or weapon.two_handed)
    paired = len(wielded) > 1 and key in wielded
    true = {
        "finesse": weapon.finesse,
        "two-handed": weapon.two_handed,
        "versatile": weapon.versatile,
        "thrown": weapon.ranged and weapon.thrown,
        "monk": for_monks or item.base == "shortsword",
        "magical": item.bonus or item.magic,
        "silvered": equipment.is_silvered(item),
        "one-weapon": item.base and melee and not (way or weapon.two_handed or paired),
    }
    always = ("weapon", weapon.training, item.base or UNARMED, "melee" if melee else "ranged", way)
    return {*filter(None, always), *(word for word, holds in true.items() if holds)}


def _attack(numbers: Numbers, key: str, item: Item, weapon: Weapon, way: str = "") -> Attack:
    mods, words = numbers.modifiers, _words(numbers, key, item, weapon, way)
    found = numbers.rules.about("weapon", words, item=key)
    nimble = weapon.finesse or found.doing("finesse")
    ability: Ability = "dex" if (mods["dex"] > mods["str"] if nimble else weapon.ranged) else "str"
    dice, plus = weapon.dice, equipment.plus(item)
    if dice:
        sides = weapon.versatile if way == "two-handed" else dice[1]
        dice = (dice[0], max(sides, found.least) if dice[0] == 1 else sides)
    weak = way == "off-hand" and not found.doing("full")
    trained = not item.base or numbers.wields(item.base)
    words |= {ability, *(["magical"] if found.doing("magical") else [])}
    far = f"range {weapon.range} ft" if "ranged" in words else "reach 10 ft" * weapon.reach
    return Attack(
        key,
        way,
        (f"{item.name} {signed(item.bonus)}" if item.bonus else item.name) + WAYS[way],
        ability,
        mods[ability] + plus + trained * numbers.proficiency,
        dice,
        (min(0, mods[ability]) if weak else mods[ability]) + plus,
        weapon.harm,
        item.base if weapon.has_die else weapon.fires,
        far,
        frozenset(words | ({"heavy"} if weapon.heavy else set())),
    )


def bare_attacks(numbers: Numbers) -> Iterator[Attack]:
    """Each way to use each carried weapon, and then bare hands, before any modifier."""
    carried = {
        key: (item, WEAPONS[item.base])
        for key, item in sorted(numbers.sheet.items.items())
        if item.base in WEAPONS and item.place == "carried"
    }
    light = sum(
        item.count for item, weapon in carried.values() if weapon.light and not weapon.ranged
    )
    for key, (item, weapon) in carried.items():
        # Spare darts are ammunition, and no second attack.
        if weapon.has_die and any(k < key and i.name == item.name for k, (i, _) in carried.items()):
            continue
        possible = {
            "": True,
            "two-handed": weapon.versatile and not numbers.outfit.shield,
            "thrown": weapon.thrown and not weapon.ranged,
            "off-hand": weapon.light and not weapon.ranged and light > 1,
        }
        yield from (_attack(numbers, key, item, weapon, way) for way in WAYS if possible[way])
    yield _attack(numbers, UNARMED, Item(name="Unarmed strike"), _FISTS)


def attacks(numbers: Numbers) -> dict[str, Attack]:
    """As a sheet shows them: with the flat bonuses that always apply."""
    about = numbers.rules.about
    return {
        each.key: each._replace(
            bonus=each.bonus + about("attack", each.words, item=each.item).flat,
            plus=each.plus + about("damage", each.words | {each.harm}, item=each.item).flat,
        )
        for each in bare_attacks(numbers)
    }


def quiver(sheet: Sheet, ammunition: str) -> str | None:
    """The key of the carried stack to draw on: the smallest die that has anything left."""
    stacks = [
        (rung("ammunition", item.supply.die), key)
        for key, item in sheet.items.items()
        if item.base == ammunition and item.place == "carried" and item.supply
    ]
    return min((stack for stack in stacks if stack[0]), default=(0, None))[1]


def is_special_shot(item: Item) -> bool:
    """Special ammunition has no die: it is counted singly."""
    return bool(item.base) and GOODS[item.base].ammunition and item.supply is None
