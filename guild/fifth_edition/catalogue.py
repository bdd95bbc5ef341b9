"""Ordinary equipment: what it costs, how big it is, and what it does in a fight."""

from typing import Literal

from pydantic import Field

from games.engine.content import Content, load
from games.engine.refusal import Refusal
from guild.fifth_edition.srd import FOLDER


class Weapon(Content):
    training: Literal["simple", "martial"]
    ranged: bool = False
    dice: tuple[int, int] | None = None
    harm: str = ""
    finesse: bool = False
    light: bool = False
    heavy: bool = False
    reach: bool = False
    thrown: bool = False
    two_handed: bool = False
    # Normal and long, in feet: "20/60".
    range: str = ""
    # The sides of its die in two hands.
    versatile: int = 0
    # The ammunition it needs.
    fires: str = ""
    # It is its own ammunition, as darts are.
    has_die: bool = False


class Armour(Content):
    weight: Literal["light", "medium", "heavy", "shield"]
    protection: int
    # It hinders Stealth; and it slows a wearer with less Strength than this.
    noisy: bool = False
    strength: int = 0


class Good(Content):
    name: str
    gold: float | None = None
    slots: float = 0
    # How many share those slots.
    bundle: int = 1
    free: int = 0
    ammunition: bool = False
    # How many arrows or darts make a full usage die.
    pieces: int = 1
    # The key of the magic item that it is.
    magic: str = ""
    weapon: Weapon | None = None
    armour: Armour | None = None
    contents: dict[str, int] = Field(default_factory=dict)

    @property
    def copper(self) -> int:
        """The price in hundredths of a gold piece, so that a basket adds up exactly."""
        return round((self.gold or 0) * 100)

    @property
    def takes_silver(self) -> bool:
        return self.ammunition or bool(self.weapon and not self.weapon.fires)


class _Goods(Content):
    goods: dict[str, Good]


class _Gear(Content):
    shelves: dict[str, dict[str, Good]]


SHELVES = {
    "Weapons": load(FOLDER / "weapons.toml", _Goods).goods,
    "Armour": load(FOLDER / "armour.toml", _Goods).goods,
    **load(FOLDER / "gear.toml", _Gear).shelves,
    "Packs": load(FOLDER / "packs.toml", _Goods).goods,
}
GOODS = {key: good for shelf in SHELVES.values() for key, good in shelf.items()}
WEAPONS = {key: good.weapon for key, good in GOODS.items() if good.weapon}
ARMOUR = {key: good.armour for key, good in GOODS.items() if good.armour}


def good(key: str) -> Good:
    if key not in GOODS:
        raise Refusal("That is not in the equipment list. Choose something that is.")
    return GOODS[key]


def tokens_for(copper: int, gold_rate: int) -> int:
    """What a whole basket costs in Requisition Tokens, rounded up. Change is not tracked."""
    return -(-copper // (gold_rate * 100))
