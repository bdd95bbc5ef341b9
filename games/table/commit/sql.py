"""The statements that every tap runs, as SQL: through the ORM they cost more than the rules do."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone
from pydantic_core import to_json

from games.engine.seating import party_text
from games.models import Entry
from games.models.rows import fetch, marks
from games.table.commit.snapshot import OpenGame

IDLE_LIFE = timedelta(hours=1)

# SQL, and its parameters.
Statement = tuple[str, Sequence[Any]]
# A table's id, revision and size.
Standing = tuple[int, int, int]
# A tap's table and id.
Sent = tuple[int, str]


class EntryRow(NamedTuple):
    """An `Entry` as its columns hold it, less the time."""

    table_id: int
    number: int
    tap: str
    op: str
    game: int | None
    seat: int | None
    sender: int | None
    shown: bool
    audience: str
    concerns: str
    text: str
    verdict: str
    tone: str
    byline: str
    notes: str
    flows: str
    faces: str
    by_hand: bool
    undo: str
    undone: bool
    changes: str
    relies: str


_INTO = 'INSERT INTO games_entry ("{}", created)'.format('", "'.join(EntryRow._fields))
_INSERT = f"{_INTO} VALUES ({marks(EntryRow._fields)}, %s)"


def revisions(table_ids: Collection[int]) -> dict[int, int]:
    query = f"SELECT id, revision FROM games_table WHERE id IN ({marks(table_ids)})"
    return dict(fetch(query, *table_ids))


def _locking(table_ids: Collection[int]) -> Statement:
    """In order of id, so that two batches cannot deadlock. SQLite was locked at BEGIN."""
    listed = marks(table_ids)
    query = f"SELECT id, revision, size FROM games_table WHERE id IN ({listed}) ORDER BY id"
    if connections[DEFAULT_DB_ALIAS].features.has_select_for_update:
        query += " FOR UPDATE"
    return query, list(table_ids)


def lock(table_id: int) -> None:
    _run(_locking([table_id]))


def lock_for(taps: Sequence[Sent]) -> tuple[list[Standing], list[Sent]]:
    """Lock these taps' tables. Return their standings, and the taps that have been here before."""
    same = "WHERE table_id = sent.table_id AND tap = sent.tap"
    repeats = (
        f"WITH sent (table_id, tap) AS ({_values(taps)})"
        f" SELECT table_id, tap FROM sent WHERE EXISTS(SELECT 1 FROM games_entry {same})"
        f" OR EXISTS(SELECT 1 FROM games_idletap {same})"
    )
    # A statement of its own sees a tap that another process stored while the lock was awaited.
    standings, seen = _run(_locking({table for table, _ in taps}), (repeats, [*chain(*taps)]))
    return standings, seen


def _values(rows: Sequence[Sequence[object]]) -> str:
    return "VALUES " + ", ".join([f"({marks(rows[0])})"] * len(rows))


def _run(*statements: Statement) -> list[list[Any]]:
    """The rows of each. PostgreSQL gets them in one round trip, which is most of their cost."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite":
        return [fetch(query, *parameters) for query, parameters in statements]
    queries, parameters = zip(*statements, strict=True)
    with connection.cursor() as cursor:
        cursor.execute("; ".join(queries), [*chain(*parameters)])
        results = []
        for _ in statements:
            results.append([] if cursor.rownumber is None else cursor.fetchall())
            cursor.nextset()
        return results


def state_of(game: OpenGame) -> str:
    return str(fetch("SELECT state FROM games_game WHERE id = %s", game.id)[0][0])


def standing_since(table_id: int, number: int, ops: Collection[str]) -> list[tuple[str, str]]:
    """The op and tap of each later entry that is one of these, and has not been undone."""
    return fetch(
        "SELECT op, tap FROM games_entry WHERE table_id = %s AND number > %s"
        f" AND NOT undone AND op IN ({marks(ops)})",
        table_id,
        number,
        *ops,
    )


def remember_idle(table_id: int, tap: str) -> None:
    """An older tap than those that are remembered is refused for its age."""
    connection, now = connections[DEFAULT_DB_ALIAS], timezone.now()
    created, oldest = map(connection.ops.adapt_datetimefield_value, (now, now - IDLE_LIFE))
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM games_idletap WHERE table_id = %s AND created < %s", [table_id, oldest]
        )
        cursor.execute(
            "INSERT INTO games_idletap (table_id, tap, created) VALUES (%s, %s, %s)",
            [table_id, tap, created],
        )


def write(
    entries: Sequence[EntryRow], games: Collection[OpenGame], tables: Sequence[Standing]
) -> None:
    """Write the journal, games' new states, and tables' new standings."""
    connection = connections[DEFAULT_DB_ALIAS]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    states = [(game.id, game.to_store(), party_text(game.party)) for game in games]
    if connection.vendor != "sqlite":
        _write_sets(entries, states, tables, now)
        return
    with connection.cursor() as cursor:
        if states:
            # SQLite takes UTF-8 as it is, which spares decoding a large state to encode it again.
            cursor.executemany(
                "UPDATE games_game SET state = CAST(%s AS TEXT), party = %s WHERE id = %s",
                [(state, party, pk) for pk, state, party in states],
            )
        cursor.executemany(_INSERT, [(*entry, now) for entry in entries])
        cursor.executemany(
            "UPDATE games_table SET revision = %s, size = %s WHERE id = %s",
            [(revision, size, pk) for pk, revision, size in tables],
        )


def _write_sets(
    entries: Sequence[EntryRow],
    states: Sequence[tuple[int, bytes, str]],
    tables: Sequence[Standing],
    now: object,
) -> None:
    """For PostgreSQL, which would parse and plan a statement for each row."""
    statements = [
        (_insert_from_json(), [now, to_json(entries).decode()]),
        _updating("games_table", "revision = column2, size = column3", tables),
    ]
    if states:
        texts = [(pk, state.decode(), party) for pk, state, party in states]
        statements.append(_updating("games_game", "state = column2, party = column3", texts))
    _run(*statements)


def _updating(table: str, columns: str, rows: Sequence[Sequence[object]]) -> Statement:
    query = f"UPDATE {table} SET {columns} FROM ({_values(rows)}) AS given WHERE id = column1"
    return query, [*chain(*rows)]


@cache
def _insert_from_json() -> str:
    """Entries go as one parameter, because psycopg takes longer to quote their many values."""
    fields = {each.column: each for each in Entry._meta.fields}
    kinds = [str(fields[name].db_type(connections[DEFAULT_DB_ALIAS])) for name in EntryRow._fields]
    # A cast to `varchar(n)` would cut a long text short, where storing it refuses.
    values = ", ".join(f"(entry->>{at})::{kind.partition('(')[0]}" for at, kind in enumerate(kinds))
    return f"{_INTO} SELECT {values}, %s FROM jsonb_array_elements(%s) AS entry"
