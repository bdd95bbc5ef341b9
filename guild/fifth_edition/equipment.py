"""What a character is wearing and wielding, out of all that they carry."""

from guild.fifth_edition.model import Item, Sheet


def in_use(sheet: Sheet) -> dict[str, Item]:
    return {k: i for k, i in sheet.items.items() if i.place == "carried" and i.in_use is not False}


def words(used: dict[str, Item]) -> frozenset[str]:
    """What is true of somebody with these in use: "armoured", "heavy-armour", "shield"."""
    return frozenset()
