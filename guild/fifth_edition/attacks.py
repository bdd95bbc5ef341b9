"""What a character can attack with, and the numbers for each."""

from typing import NamedTuple

from games.engine.text import signed
from guild.fifth_edition.catalogue import GOODS, WEAPONS
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.usage import rung

UNARMED = "unarmed"
SPELL = "spell"


class Attack(NamedTuple):
    # An item's key, `UNARMED` or `SPELL`.
    key: str
    name: str
    ability: Ability
    bonus: int
    # How many dice and their sides. One-sided dice are a flat amount.
    dice: tuple[int, int] | None = None
    plus: int = 0
    harm: str = ""
    versatile: int = 0
    fires: str = ""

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


def _with_weapon(numbers: Numbers, key: str, item: Item) -> Attack:
    weapon, mods = WEAPONS[item.base], numbers.modifiers
    nimble = mods["dex"] > mods["str"] if weapon.finesse else weapon.ranged
    ability: Ability = "dex" if nimble else "str"
    plus = mods[ability] + item.bonus
    return Attack(
        key,
        f"{item.name} {signed(item.bonus)}" if item.bonus else item.name,
        ability,
        plus + numbers.wields(item.base) * numbers.proficiency,
        weapon.dice,
        plus,
        weapon.harm,
        weapon.versatile,
        weapon.fires,
    )


def attacks(numbers: Numbers) -> dict[str, Attack]:
    """Every weapon on the sheet wherever it is, then a spell attack and bare hands."""
    sheet, strength = numbers.sheet, numbers.modifiers["str"]
    found = [
        _with_weapon(numbers, k, item) for k, item in sheet.items.items() if item.base in WEAPONS
    ]
    if numbers.casting_ability and numbers.spell_slots:
        found.append(Attack(SPELL, "Spell attack", numbers.casting_ability, numbers.spell_attack))
    to_hit = strength + numbers.proficiency
    found.append(Attack(UNARMED, "Unarmed", "str", to_hit, (1, 1), strength, "bludgeoning"))
    aim = sheet.overrides.get("attack", 0) + sum(e.attack for e in numbers.effects.values())
    force = sheet.overrides.get("damage", 0) + sum(e.damage for e in numbers.effects.values())
    return {a.key: a._replace(bonus=a.bonus + aim, plus=a.plus + force) for a in found}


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
