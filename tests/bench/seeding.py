"""Tables for the benchmark to play on."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from itertools import cycle, islice

from django.db import transaction
from django.db.models import F

from games.models import Entry, Game, Seat, Table, TableKeepsake, sizes
from games.models.table import new_key
from games.table.commit import loading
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


def _copy(table_id):
    """Another table like this one, far sooner than playing it would be. Not for a campaign."""
    original = Table.objects.get(pk=table_id)
    copy = Table.objects.create(name=original.name, kind=original.kind, revision=original.revision)
    for model in (Seat, Game, TableKeepsake, Entry):
        rows = [row | {"id": None, "table_id": copy.pk} for row in _rows(model, table_id)]
        fresh = [row | {"key": new_key()} for row in rows] if model is Seat else rows
        model.objects.bulk_create(model(**row) for row in fresh)
    return copy.pk


@cache
def _rows(model, table_id):
    return list(model.objects.filter(table=table_id).values())


@transaction.atomic
def tables(games, number):
    scripts, made = {game: play(game).prepare() for game in games}, []
    for game in islice(cycle(games), number):
        own = scripts[game].snapshot.table.id
        table_id = own if number == len(games) else _copy(own)
        make_distinct(table_id)
        made.append(Ours(loading.current(table_id), play(game).taps(scripts[game])))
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
    Table.objects.filter(pk=table_id).update(
        revision=F("revision") + len(numbers), size=sizes.measure(table_id)
    )
