"""What the tests of the journal and of undo share."""

import json
import re

import pytest

from games.engine.refusal import NeedsConfirmation
from games.table.actions.script import Script


def chatter(table, times, op="tools.send", **fields):
    """Only the last is checked against a fresh load, which keeps a flood quick."""
    for _ in range(times - 1):
        Script.tap(table, "Tom", op, **fields)
    table.tap("Tom", op, **fields)


def buttons(table, name):
    return [json.loads(tap) for tap in re.findall("data-tap='(.*?)'", table.page(name))]


def undo_buttons(table, name):
    return {tap["args"]["entry"] for tap in buttons(table, name) if tap["op"] == "table.undo"}


def undo_together(table, name, entry):
    """Undo an entry that asks first, say yes, and return the question."""
    with pytest.raises(NeedsConfirmation) as asked:
        table.tap(name, "table.undo", entry=entry)
    table.tap(name, "table.undo", entry=entry, **asked.value.arguments)
    return " ".join(str(asked.value).split())
