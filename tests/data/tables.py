"""Tables to export, and ways to carry on with what was imported."""

import hashlib
import json
import re
from io import BytesIO

from django.db import transaction
from pydantic_core import to_json

from config import registry
from games.engine.refusal import Refusal
from games.table.actions.script import Script
from games.table.archive.exporting import export
from games.table.archive.importing import import_table
from games.table.commit import gate
from tests.support.sitting import Sitting

GAMES = list(registry.demos())


def mid_play(game):
    """A demo table, at which every tool has been used too."""
    table = registry.make_demo(game)
    party = table.snapshot.table.party
    gm, player = party.name(party.chair), party.players[0].name
    table.tap(gm, "tools.start_clock", name="Salt & Iron / #2? 🐺", segments=6)
    table.tap(gm, "tools.note", text="ليلى did it.\nOr \\u0000 did.")
    table.tap(gm, "tools.roll", text="4dF+d20", seen_by="the GM")
    table.tap(player, "tools.save_roll", text="d20+5 stealth")
    table.tap(player, "tools.avoid", topic="Spiders")
    table.tap(player, "tools.send", text="/w GM I pocket the ruby")
    table.tap(player, "tools.roll", text="2d6", faces=[3, 4])
    return sitting(table.snapshot)


def sitting(snapshot):
    script = Script.__new__(Script)
    script._known, script._seats = snapshot, {}
    return Sitting.of(script)


def exported(table, reader=None):
    export(table.snapshot, file := BytesIO(), reader and table.seat(reader))
    return file.getvalue()


def imported(data):
    return sitting(import_table(BytesIO(data)))


def sealed(whole):
    """The file for some contents, with the checksum that they need."""
    whole = {key: value for key, value in whole.items() if key != "checksum"}
    return to_json(whole | {"checksum": hashlib.sha256(to_json(whole)).hexdigest()})


def cell(whole, section, column, row=0):
    """A row and an index into it, for editing a file."""
    found = whole["sections"][section]
    return found["rows"][row], found["columns"].index(column)


def names(table):
    return [person.name for person in table.snapshot.table.party.ring]


def buttons(table, name):
    """The game's own commands on somebody's screen, one of each."""
    found = map(json.loads, re.findall(r"data-tap='([^']+)'", table.page(name)))
    own = (each for each in found if not each["op"].startswith(("table.", "tools.")))
    return {each["op"]: each["args"] for each in own}


def plays_on(table):
    """Press the game's buttons for the GM and a player, each from the same point. Count those
    that did something, and fail if any meets a fault."""
    start, worked = table.snapshot, 0
    party = start.table.party
    for name in (party.name(party.chair), party.players[0].name):
        for op, arguments in buttons(table, name).items():
            with transaction.atomic():
                try:
                    worked += Script.tap(table, name, op, **arguments) > start.revision
                    table.page(name)
                except Refusal as refusal:
                    assert str(refusal) != gate.FAULT, op  # noqa: PT017
                transaction.set_rollback(True)
            table._known = start
    return worked
