"""The statements that every tap runs, as SQL: through the ORM they cost more than the rules do."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from games.engine.seating import party_text
from games.models.rows import fetch, marks
from games.table.commit.snapshot import OpenGame

IDLE_LIFE = timedelta(hours=1)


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


_INSERT = 'INSERT INTO games_entry ("{}", created) VALUES ({})'.format(
    '", "'.join(EntryRow._fields), marks((*EntryRow._fields, "created"))
)


def revisions(table_ids: Collection[int]) -> dict[int, int]:
    query = f"SELECT id, revision FROM games_table WHERE id IN ({marks(table_ids)})"
    return dict(fetch(query, *table_ids))


def lock(table_ids: Collection[int]) -> list[tuple[int, int, int]]:
    """Lock tables' rows, and return each one's id, revision and size.

    They are locked in order of id, so that two batches cannot deadlock. SQLite is locked already,
    since BEGIN.
    """
    listed = marks(table_ids)
    query = f"SELECT id, revision, size FROM games_table WHERE id IN ({listed}) ORDER BY id"
    if connections[DEFAULT_DB_ALIAS].features.has_select_for_update:
        query += " FOR UPDATE"
    return fetch(query, *table_ids)


def state_of(game: OpenGame) -> str:
    return str(fetch("SELECT state FROM games_game WHERE id = %s", game.id)[0][0])


def repeats(taps: Collection[tuple[int, str]]) -> list[tuple[int, str]]:
    """Those that have been here before, of some taps' tables and ids."""
    same = "WHERE table_id = sent.table_id AND tap = sent.tap"
    pairs = ", ".join(["(%s, %s)"] * len(taps))
    return fetch(
        f"WITH sent (table_id, tap) AS (VALUES {pairs})"
        f" SELECT table_id, tap FROM sent WHERE EXISTS(SELECT 1 FROM games_entry {same})"
        f" OR EXISTS(SELECT 1 FROM games_idletap {same})",
        *[each for tap in taps for each in tap],
    )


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


@contextmanager
def _pipeline() -> Iterator[None]:
    """Wait once for all of PostgreSQL's answers. Its errors are raised on leaving."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.wrap_database_errors, connection.connection.pipeline():
        yield


def write(
    entries: Iterable[EntryRow], games: Collection[OpenGame], tables: Sequence[tuple[int, int, int]]
) -> None:
    """Write the journal; store games' new states; set each table's revision and size, by its id."""
    connection = connections[DEFAULT_DB_ALIAS]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # SQLite takes UTF-8 as it is, which spares decoding a large state only to encode it again.
    sqlite = connection.vendor == "sqlite"
    states = [
        (game.to_store() if sqlite else game.to_store().decode(), party_text(game.party), game.id)
        for game in games
    ]
    with connection.cursor() as cursor, nullcontext() if sqlite else _pipeline():
        if states:
            cursor.executemany(
                "UPDATE games_game SET state = CAST(%s AS TEXT), party = %s WHERE id = %s", states
            )
        cursor.executemany(_INSERT, [(*entry, now) for entry in entries])
        cursor.executemany("UPDATE games_table SET revision = %s, size = %s WHERE id = %s", tables)
