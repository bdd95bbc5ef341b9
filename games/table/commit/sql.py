"""The statements that every tap runs, as SQL: through the ORM they cost more than the rules do."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone
from pydantic_core import to_json

from games import limits
from games.engine.diffs import Change
from games.engine.seating import party_text
from games.models import IdleTap
from games.models.entry import audience_text
from games.table.commit.snapshot import JournalEntry, OpenGame

IDLE_LIFE = timedelta(hours=1)


class NewEntry(NamedTuple):
    """An entry on its way into the journal."""

    entry: JournalEntry
    tap: str
    sender: int | None
    shown: bool
    changes: Sequence[Change]
    # Undo may need to put back what it changed.
    revertible: bool
    relies: Sequence[Sequence[str]]


def _json(value: object) -> str:
    return to_json(value).decode()


def _rows(sql: str, parameters: Sequence[Any], *, locking: bool = False) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    if locking and connection.features.has_select_for_update:
        sql += " FOR UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def revisions(table_ids: Collection[int], *, locking: bool = False) -> dict[int, int]:
    """Rows are locked in order of id, so that two batches cannot deadlock."""
    marks = ", ".join(["%s"] * len(table_ids))
    query = f"SELECT id, revision FROM games_table WHERE id IN ({marks}) ORDER BY id"
    return dict(_rows(query, [*table_ids], locking=locking))


def lock(table_ids: Collection[int]) -> dict[int, int]:
    """Lock tables' rows and return their revisions. SQLite is locked already, since BEGIN."""
    return revisions(table_ids, locking=True)


def state_of(game: OpenGame) -> str:
    return str(_rows("SELECT state FROM games_game WHERE id = %s", [game.id])[0][0])


def before(table_id: int, tap: str) -> tuple[bool, int]:
    """Whether a tap's id is a repeat, and how many bytes its table holds."""
    ((entered, idle, size),) = _rows(
        "SELECT EXISTS(SELECT 1 FROM games_entry WHERE table_id = t.id AND tap = %s),"
        " EXISTS(SELECT 1 FROM games_idletap WHERE table_id = t.id AND tap = %s),"
        " size FROM games_table t WHERE id = %s",
        [tap, tap, table_id],
    )
    return bool(entered or idle), size


def standing_since(table_id: int, number: int, ops: Collection[str]) -> list[tuple[str, str]]:
    """The op and tap of each later entry that is one of these, and has not been undone."""
    marks = ", ".join(["%s"] * len(ops))
    return _rows(
        "SELECT op, tap FROM games_entry WHERE table_id = %s AND number > %s"
        f" AND NOT undone AND op IN ({marks})",
        [table_id, number, *ops],
    )


def remember_idle(table_id: int, tap: str) -> None:
    """Through the ORM, as it is rare. An older tap than these is refused for its age."""
    idle = IdleTap.objects.filter(table=table_id)
    idle.filter(created__lt=timezone.now() - IDLE_LIFE).delete()
    idle.create(table_id=table_id, tap=tap)


@cache
def _insert(columns: tuple[str, ...]) -> str:
    names, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
    return f'INSERT INTO games_entry ("{names}") VALUES ({marks})'


def write(table_id: int, record: NewEntry, changed: OpenGame | None) -> None:
    """Store a game's new state, if any; write the journal; raise the revision."""
    entry, connection = record.entry, connections[DEFAULT_DB_ALIAS]
    # Undo needs only old values; and of what it cannot revert, only the paths.
    changes, relies = record.changes, record.relies
    olds = [{k: v for k, v in change.items() if k != "new"} for change in changes]
    growth = len(to_json([change.get("new") for change in changes]))
    growth -= len(to_json([change.get("old") for change in changes]))
    if not record.revertible:
        olds, relies = [], [*relies, *(change["path"] for change in changes)]
    row = entry._asdict() | {
        "table_id": table_id,
        "tap": record.tap,
        "sender": record.sender,
        "created": connection.ops.adapt_datetimefield_value(timezone.now()),
        "shown": record.shown,
        "audience": audience_text(entry.audience),
        "concerns": audience_text(entry.concerns),
        "notes": _json(entry.notes),
        "flows": _json(entry.flows),
        "faces": _json(entry.faces),
        "changes": _json(olds),
        "relies": _json(relies),
    }
    texts = [value for value in row.values() if type(value) is str]
    growth += limits.ENTRY_BYTES + len("".join(texts).encode())
    with connection.cursor() as cursor:
        if changed:
            cursor.execute(
                "UPDATE games_game SET state = %s, party = %s WHERE id = %s",
                [_json(changed.document), party_text(changed.party), changed.id],
            )
        cursor.execute(_insert(tuple(row)), [*row.values()])
        cursor.execute(
            "UPDATE games_table SET revision = %s, size = size + %s WHERE id = %s",
            [entry.number, max(0, growth), table_id],
        )
