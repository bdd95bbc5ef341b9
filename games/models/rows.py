"""Plain SQL for what most taps and pushes do: through the ORM, composing it costs the most."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = Mapping[str, object]


def fetch(sql: str, *parameters: object) -> list[Any]:
    """A JSON column comes as text, from either database."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, list[Any](parameters))
        return list(cursor.fetchall())


def marks(values: Iterable[object]) -> str:
    """For `IN`, which PostgreSQL does not let be empty."""
    return ", ".join("%s" for _ in values) or "NULL"


def insert(model: type[Model], rows: Iterable[Row]) -> None:
    """Each row has the same fields, and no default is filled in."""
    if rows := list(rows):
        fields = _fields(model, rows[0])
        columns = ", ".join(f'"{each.column}"' for each in fields)
        _each(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks(fields)})", fields, rows
        )


def update(model: type[Model], rows: Mapping[int, Row]) -> None:
    """By primary key. Each row has the same fields."""
    if rows:
        *changed, key = _fields(model, [*next(iter(rows.values())), "id"])
        columns = ", ".join(f'"{each.column}" = %s' for each in changed)
        keyed = ({**row, "id": pk} for pk, row in rows.items())
        _each(f"UPDATE {model._meta.db_table} SET {columns} WHERE id = %s", [*changed, key], keyed)


def delete(model: type[Model], rows: Iterable[Row]) -> None:
    """Whatever has the values of one of these. Nothing may still refer to it."""
    if rows := list(rows):
        fields = _fields(model, rows[0])
        matches = " AND ".join(f'"{each.column}" = %s' for each in fields)
        _each(f"DELETE FROM {model._meta.db_table} WHERE {matches}", fields, rows)


def _fields(model: type[Model], names: Iterable[str]) -> "list[Field[Any, Any]]":
    known = {each.name: each for each in model._meta.fields}
    return [known[name] for name in names]


def _each(sql: str, fields: "list[Field[Any, Any]]", rows: Iterable[Row]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [[f.get_db_prep_save(row[f.name], connection) for f in fields] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)
