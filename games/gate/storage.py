"""The statements that every tap runs, as SQL: through the ORM they cost more than the rules do."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone
from pydantic_core import to_json

from games.gate.snapshot import Line, Run
from games.models import Table
from games.models.entry import audience_text
from games.rules.changes import Change


class Record(NamedTuple):
    """An entry on its way into the journal."""

    line: Line
    tap: str
    op: str
    sender: int | None
    shown: bool
    changes: Sequence[Change]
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


def lock(table_id: int) -> int:
    """Lock a table's row and return its revision. SQLite is locked already, since BEGIN."""
    rows = _rows("SELECT revision FROM games_table WHERE id = %s", [table_id], locking=True)
    if not rows:
        raise Table.DoesNotExist
    return int(rows[0][0])


def revisions(table_ids: Collection[int]) -> dict[int, int]:
    marks = ", ".join(["%s"] * len(table_ids))
    return dict(_rows(f"SELECT id, revision FROM games_table WHERE id IN ({marks})", [*table_ids]))


def state_of(run: Run) -> str:
    return str(_rows("SELECT state FROM games_game WHERE id = %s", [run.id])[0][0])


def has_happened(table_id: int, tap: str) -> bool:
    return bool(
        _rows("SELECT 1 FROM games_entry WHERE table_id = %s AND tap = %s", [table_id, tap])
    )


@cache
def _insert(columns: tuple[str, ...]) -> str:
    names, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
    return f'INSERT INTO games_entry ("{names}") VALUES ({marks})'


def write(table_id: int, record: Record, changed: Run | None) -> None:
    """Store a game's new state, if any; write the journal; raise the revision."""
    line, connection = record.line, connections[DEFAULT_DB_ALIAS]
    entry = line._asdict() | {
        "table_id": table_id,
        "tap": record.tap,
        "op": record.op,
        "sender": record.sender,
        "created": connection.ops.adapt_datetimefield_value(timezone.now()),
        "shown": record.shown,
        "audience": audience_text(line.audience),
        "notes": _json(line.notes),
        "flows": _json(line.flows),
        "faces": _json(line.faces),
        "changes": _json(record.changes),
        "relies": _json(record.relies),
    }
    with connection.cursor() as cursor:
        if changed:
            cursor.execute(
                "UPDATE games_game SET state = %s WHERE id = %s",
                [_json(changed.document), changed.id],
            )
        cursor.execute(_insert(tuple(entry)), [*entry.values()])
        cursor.execute(
            "UPDATE games_table SET revision = %s WHERE id = %s", [line.number, table_id]
        )
