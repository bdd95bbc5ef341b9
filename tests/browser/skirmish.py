"""Five classes against goblins and a bugbear. It runs beside the server, on the same data."""

import json

from games.table.commit import gate
from games.table.screens.links import every_link
from guild.fifth_edition import inventory
from guild.fifth_edition.model import Item
from guild.job import demo
from guild.job.rules import handover
from tests.guild.fifth_edition.cast import character
from tests.guild.job.conftest import SetOut

PLAYERS = ("Mara", "Tom", "Priya", "Gus", "Ines")
WIZARD = "Ilsabet Quillfeather-Montmorency"


def five_classes():
    rogue = character("Human", "Rogue", 3, "Wren", bare=True, dex=15)
    inventory.add_goods(rogue, "rapier")
    inventory.add_goods(rogue, "dagger", 2)
    cleric = character("Dwarf", "Cleric", 3, "Odo", wis=15)
    cleric.careers[0].prepared = ("spell:bless", "spell:healing-word", "spell:guiding-bolt")
    wizard = character("Elf", "Wizard", 10, WIZARD, int=15)
    spells = "fire-bolt fireball magic-missile shield hold-person polymorph misty-step sleep fly"
    career = wizard.careers[0]
    career.spells = career.prepared = tuple(f"spell:{key}" for key in spells.split())
    fighter = character("Human", "Fighter", 1, "Brand", str=15)
    return [fighter, rogue, cleric, wizard, character("Human", "Barbarian", 2, "Hild", str=15)]


def choosers():
    """Those who choose points, a beast and ammunition."""
    ranger = character("Human", "Ranger", 1, "Ash", bare=True)
    for base in ("longbow", "arrows"):
        inventory.add_goods(ranger, base)
    ranger.items["silver"] = Item(name="Silver arrow", base="arrows", count=2, silvered=True)
    return [character("Human", "Paladin", 5, "Cole"), character("Elf", "Druid", 4, "Fern"), ranger]


def set_up(sheets):
    """The dice are the app's, so everybody has hit points enough for any roll."""
    # The guild is out on a job too, or its downtime would be drawn beside the fight.
    table = demo.set_out(("Sam", *PLAYERS))
    for sheet in sheets:
        sheet.temporary_hp = 99
    seats = [table.seat(name) for name in PLAYERS[: len(sheets)]]
    party = [
        handover.Traveller(n, *each) for n, each in enumerate(zip(seats, sheets, strict=True), 1)
    ]
    gate.submit_as_system(table.snapshot.table.id, SetOut(job=handover.depart("Ambush", party)))
    for monster, count, face in (("goblin", 3, 2), ("bugbear", 1, 1)):
        foes = {"monster": f"monster:{monster}", "count": count, "hp": 300, "bonus": -5}
        table.tap("Sam", "job.add_foes", **foes, faces=[face])
    table.tap("Sam", "job.start_fight", faces=[*[20, 15, 12, 8, 4][: len(sheets)], None])
    keys = table.snapshot.table.keys
    print(json.dumps(every_link(table.snapshot) | {"phones": [f"/s/{keys[s]}" for s in seats]}))
