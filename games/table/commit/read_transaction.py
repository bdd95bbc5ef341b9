"""Read the database as it is at one moment, without locking it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def read_transaction() -> Iterator[None]:
    """A read transaction. `atomic` would take SQLite's write lock, and so hold up every tap."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        isolation = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
        cursor.execute("BEGIN" + isolation)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
