"""Tables for the benchmark to play on."""

import pkgutil
import re
from importlib import import_module
from itertools import cycle, islice
from types import SimpleNamespace

from django.db import connection, transaction
from django.db.models import F

from games.models import Entry, Game, Seat, Table, TableKeepsake, sizes
from games.models.table import new_key
from games.table.commit import sql, table_info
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
    Seat.objects.bulk_create(
        Seat(**row | {"id": None, "table_id": copy.pk, "key": new_key()})
        for row in Seat.objects.filter(table=table_id).values()
    )
    for model in (Game, TableKeepsake, Entry):
        _copy_rows(model, table_id, copy.pk)
    return copy.pk


def _copy_rows(model, table_id, copy_id):
    columns = [each.column for each in model._meta.fields if each.column not in ("id", "table_id")]
    listed, name = ", ".join(map(connection.ops.quote_name, columns)), model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {name} (table_id, {listed}) "
            f"SELECT %s, {listed} FROM {name} WHERE table_id = %s ORDER BY id",
            [copy_id, table_id],
        )


@transaction.atomic
def tables(games, number):
    scripts, made = {game: play(game).prepare() for game in games}, []
    for game in islice(cycle(games), number):
        own = scripts[game].snapshot.table.id
        table_id = own if number == len(games) else _copy(own)
        make_distinct(table_id)
        # A driver needs only these, and loading the rest would take half of the time.
        driven = SimpleNamespace(
            table=table_info.load(table_id), revision=sql.revisions([table_id])[table_id]
        )
        made.append(Ours(driven, play(game).taps(scripts[game])))
    return made


@transaction.atomic
def lengthen_journal(table_id, entries):
    """Bring a journal up to a length with copies of its own entries, none of them undoable."""
    own, table = Entry.objects.filter(table=table_id), Table.objects.get(pk=table_id)
    numbers = range(table.revision + 1, table.revision + 1 + max(0, entries - own.count()))
    patterns = list(own.order_by("-number").values_list("pk", flat=True)[:1000])
    fresh = ("id", "number", "tap", "undo")
    same = ", ".join(f'"{each.column}"' for each in Entry._meta.fields if each.name not in fresh)
    # Through the ORM, 200,000 take 20 seconds.
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO games_entry (number, tap, undo, {same})"
            f" SELECT %s, %s, '', {same} FROM games_entry WHERE id = %s",
            [(number, f"copy{number}", pk) for number, pk in zip(numbers, cycle(patterns))],
        )
    Table.objects.filter(pk=table_id).update(
        revision=F("revision") + len(numbers), size=sizes.measure(table_id)
    )
