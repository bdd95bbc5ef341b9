"""A dealt adventure, in the middle of its second scene."""

from typing import Any

from games.table.actions.script import Script

# Each player's character: name, Agility, Mind and Might, bonus traits, description.
PARTY: dict[str, tuple[Any, ...]] = {
    "Mara": ("Wren Halfmoon", 3, 2, 2, "Burglar", "Born Liar", "Steals only what will be missed."),
    "Tom": ("Sir Odo Vane", 2, 2, 3, "Knight", "Stubborn", "Serves a kingdom that has since sunk."),
    "Priya": ("Vesna Rook", 2, 3, 2, "Storm Caller", "Sea Legs", "Took the lightning personally."),
    "Lou": ("Brother Fenn", 1, 4, 2, "Scholar", "Innocent Face", "Has come to return a book."),
    "Gus": (
        "Edda Kettleby",
        2,
        1,
        4,
        "Blacksmith",
        "Cook",
        "Cast the abbey’s bell. Wants it back.",
    ),
}
_FIELDS = ("name", "agility", "mind", "might", "first", "second", "description")


def make() -> Script:
    table = Script("zero", "The Drowned Coast", "Sam", *PARTY)
    made = {
        player: table.tap(player, "zero.create", **dict(zip(_FIELDS, sheet, strict=True)))
        for player, sheet in PARTY.items()
    }
    table.tap("Priya", "zero.learn", character=made["Priya"], name="Throw a spark")
    table.tap("Priya", "zero.learn", character=made["Priya"], name="Part the flood", complex=True)
    table.tap("Lou", "zero.add_lore", kind="place", name="Low Minster", text="Dry twice a day.")
    table.tap("Sam", "zero.deal", goal="lighthouse")
    table.tap("Sam", "zero.new_scene", scene=1, card="opening")
    table.tap("Sam", "zero.new_scene", scene=2, card="road")
    slip = table.tap("Tom", "zero.roll", after=made["Tom"], trait="agility", faces=[2, 2])
    table.tap("Sam", "zero.twist", roll=slip, effect="health", text="A bad landing")
    heave = table.tap(
        "Gus", "zero.roll", after=made["Gus"], trait="might", bonus=[0], faces=[6, 3, 1, 6, 4]
    )
    table.tap("Sam", "zero.twist", roll=heave, effect="perk", text="The right tool")
    return table
