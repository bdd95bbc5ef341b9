"""The threads on which sockets use the database, each with a connection that it keeps.

One thread writes. Reads have other threads, so that a long page never delays a tap, and there are
several, so that one table's long page does not delay another's.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, OperationalError, connection

from games.table.commit import damage

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def _leave_the_pool() -> None:
    """Connect directly: in an outage that fails at once, where the pool would wait to time out."""
    options = connection.settings_dict["OPTIONS"]
    if "pool" in options:
        connection.settings_dict = connection.settings_dict | {"OPTIONS": options | {"pool": None}}


_WRITER = ThreadPoolExecutor(1, "writer", _leave_the_pool)
_READER = ThreadPoolExecutor(3, "reader", _leave_the_pool)


def _mending(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    try:
        return work(*arguments)
    except Error as error:
        # The next call reconnects, so the server outlives a restart of the database.
        connection.close()
        if damage.noticed(error):
            raise OperationalError(damage.DAMAGED) from error
        raise


def write(work: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_WRITER, lambda: _mending(work, *arguments))


def read(work: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_READER, lambda: _mending(work, *arguments))


def finish() -> None:
    """Wait for the work in hand, and take no more."""
    _WRITER.shutdown()
    _READER.shutdown()
