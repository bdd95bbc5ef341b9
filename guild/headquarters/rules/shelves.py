"""How the Stores present their goods: what each is for, and what it costs in tokens."""

from functools import cache

from games.engine.content import Content, load
from games.engine.text import count, folded, listing
from guild.fifth_edition import loot
from guild.fifth_edition.catalogue import GOODS, SHELVES, Armour, Good, Weapon
from guild.fifth_edition.srd import FOLDER


class _Blurbs(Content):
    blurbs: dict[str, str]


_BLURBS = load(FOLDER / "blurbs.toml", _Blurbs).blurbs
_DEXTERITY = {"light": " + Dexterity", "medium": " + Dexterity, up to 2", "heavy": ""}

# The keys of what is sold, by shelf.
FOR_SALE = {
    title: keys
    for title, shelf in SHELVES.items()
    if (keys := tuple(key for key, good in shelf.items() if good.gold is not None))
}


def _weapon(weapon: Weapon, dice: tuple[int, int]) -> str:
    damage = f"{dice[0]}d{dice[1]}" if dice[1] > 1 else str(dice[0])
    traits = (
        f"A {weapon.training} {'ranged ' * weapon.ranged}weapon: {damage} {weapon.harm}",
        weapon.versatile and f"or 1d{weapon.versatile} in two hands",
        weapon.finesse and "with Strength or Dexterity",
        weapon.fires and f"firing {GOODS[weapon.fires].name.lower()}",
    )
    return ", ".join(trait for trait in traits if isinstance(trait, str) and trait) + "."


def _armour(armour: Armour) -> str:
    if armour.weight == "shield":
        return f"Adds {armour.protection} to armour class, and needs a hand."
    worn = f"{armour.protection}{_DEXTERITY[armour.weight]}"
    noise = " Disadvantage on Stealth." * armour.noisy
    weight = f" 10 ft slower without Strength {armour.strength}." * bool(armour.strength)
    return f"{armour.weight.capitalize()} armour: armour class {worn}.{noise}{weight}"


@cache
def description(key: str) -> str:
    good = GOODS[key]
    if good.weapon and good.weapon.dice:
        return _weapon(good.weapon, good.weapon.dice)
    if good.armour:
        return _armour(good.armour)
    if good.contents:
        inside = good.contents.items()
        named = (GOODS[part].name + f" ×{number}" * (number > 1) for part, number in inside)
        return f"{listing(named).capitalize()}."
    return _BLURBS[key]


def bulk(good: Good) -> str:
    """Return "2 slots" or "5 to a slot". A pack's contents take their own."""
    if good.contents:
        return ""
    if 0 < good.slots < 1:
        return f"{round(1 / good.slots)} to a slot"
    slots = count(int(good.slots), "slot") if good.slots else "no slots"
    return f"{good.bundle} fit in {slots}" if good.bundle > 1 else slots


def _plain(text: str) -> str:
    """Without capitals or apostrophes, which a phone's keyboard changes by itself."""
    return folded(text).replace("'", "")


def search(words: str) -> list[str]:
    """The goods that the words name, however spelt; then those that mention every word."""
    named = [key for key in loot.goods_named(words) if GOODS[key].gold is not None]
    wanted = _plain(words).split()
    found = [
        key
        for title, keys in FOR_SALE.items()
        for key in keys
        if all(word in _plain(f"{GOODS[key].name} {title} {description(key)}") for word in wanted)
    ]
    found.sort(key=lambda key: -sum(word in _plain(GOODS[key].name) for word in wanted))
    return list(dict.fromkeys(named + found))


def _hundredths(number: int) -> str:
    return f"{number / 100:,.2f}".rstrip("0").rstrip(".") + " RT"


def in_tokens(copper: int, gold_rate: int) -> str:
    """Return "1.5 RT": a share of a basket, to the hundredth above."""
    return _hundredths(-(-copper // gold_rate)) if copper else "free"


def spare(copper: int, gold_rate: int) -> str:
    """How much more a basket could hold before it costs another token, if anything."""
    left = -copper % (gold_rate * 100) // gold_rate
    return _hundredths(left) if left else ""


def price_tag(copper: int, gold_rate: int) -> str:
    """Return "1.5 RT" or, for what is cheap, how many one token buys: "40 for 1 RT"."""
    many = gold_rate * 100 // copper if copper else 0
    return f"{many:,} for 1 RT" if many > 1 else in_tokens(copper, gold_rate)
