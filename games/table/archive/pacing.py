"""Long writes as many short transactions. SQLite has one write lock, and every tap needs it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

ROWS_AT_ONCE = 400
TEXT_AT_ONCE = 256 * 1024
# SQLite has no queue: a waiting tap polls, at intervals about as long as it has waited so far.
# So the lock has to be left free for longer than it was held.
REST = 1.5


@contextmanager
def short_transaction() -> Iterator[None]:
    with transaction.atomic():
        locked = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep((time.monotonic() - locked) * REST)


def batches(rows: Sequence[Sequence[Any]]) -> Iterator[Sequence[Sequence[Any]]]:
    """As many rows at a time as take a few milliseconds to write."""
    start = text = 0
    for end, row in enumerate(rows, 1):
        text += sum(len(value) for value in row if isinstance(value, str))
        if end - start == ROWS_AT_ONCE or text >= TEXT_AT_ONCE or end == len(rows):
            yield rows[start:end]
            start, text = end, 0
