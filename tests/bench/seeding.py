"""Tables for the benchmark to play on."""

import pkgutil
import re
from importlib import import_module
from itertools import cycle, islice

from django.db import transaction
from django.db.models import F

from games.models import Entry, Game, Table
from tests.bench import plays
from tests.bench.tables import Ours

GAMES = [each.name for each in pkgutil.iter_modules(plays.__path__)]


def play(game):
    return import_module(f"tests.bench.plays.{game}")


def make_distinct(table_id):
    """Give a table its own character names and entry numbers, so no render is another table's."""
    Table.objects.filter(pk=table_id).update(revision=F("revision") + 5003 * table_id)
    for game in Game.objects.filter(table=table_id, closed=None):
        game.state = re.sub(r'("(?:name|1\.0)":"[^"]+)"', rf'\1 {table_id}"', game.state)
        game.save()


@transaction.atomic
def tables(games, number):
    made = []
    for game in islice(cycle(games), number):
        script = play(game).prepare()
        make_distinct(script.snapshot.table.id)
        made.append(Ours(script.snapshot, play(game).taps(script)))
    return made


@transaction.atomic
def lengthen_journal(table_id, entries):
    """Bring a journal up to a length with copies of its own entries, none of them undoable."""
    own = Entry.objects.filter(table=table_id)
    table, patterns = Table.objects.get(pk=table_id), list(own.order_by("-number").values()[:1000])
    numbers = range(table.revision + 1, table.revision + 1 + max(0, entries - own.count()))
    for start in range(0, len(numbers), 5000):
        Entry.objects.bulk_create(
            Entry(**pattern | {"id": None, "number": number, "tap": f"copy{number}", "undo": ""})
            for number, pattern in zip(numbers[start : start + 5000], cycle(patterns))
        )
    Table.objects.filter(pk=table_id).update(revision=F("revision") + len(numbers))
