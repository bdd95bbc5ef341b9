"""Many rows of numbers and text at once, as SQL: the ORM spends longer on each than the database.

A row maps column names to values, and the rows of one call have the same columns.
"""

from collections.abc import Iterable, Mapping, Sequence

from django.db import connection
from django.db.models import Model

Row = Mapping[str, int | str]


def _each(sql: str, values: Iterable[Sequence[int | str]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(values))


def _equal(columns: Iterable[str], joiner: str) -> str:
    return joiner.join(f'"{column}" = %s' for column in columns)


def insert(model: type[Model], rows: Sequence[Row]) -> None:
    if rows:
        columns = ", ".join(f'"{column}"' for column in rows[0])
        blanks = ", ".join("%s" for _ in rows[0])
        sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({blanks})"
        _each(sql, ([*row.values()] for row in rows))


def update(model: type[Model], rows: Mapping[int, Row]) -> None:
    """`rows` has the new values, by id."""
    if rows:
        changes = _equal(next(iter(rows.values())), ", ")
        sql = f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s"
        _each(sql, ([*row.values(), pk] for pk, row in rows.items()))


def delete(model: type[Model], rows: Sequence[Row]) -> None:
    """Whatever matches. Nothing cascades."""
    if rows:
        sql = f"DELETE FROM {model._meta.db_table} WHERE {_equal(rows[0], ' AND ')}"
        _each(sql, ([*row.values()] for row in rows))
