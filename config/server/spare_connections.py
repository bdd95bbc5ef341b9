"""Pool database connections between requests.

Each request has a new thread, for which Django would connect, and SQLite read the schema, again.
Django's wrapper for a connection is a reference cycle, so even a closed one is worth keeping.
"""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponseBase

from games.table.commit import damage

View = Callable[[HttpRequest], HttpResponseBase]
# Each may cache 2 MB of the database.
MOST_OPEN = 2
_OPEN: deque[BaseDatabaseWrapper] = deque()
_CLOSED: deque[BaseDatabaseWrapper] = deque(maxlen=64)


def lend(get_response: View) -> View:
    def lending(request: HttpRequest) -> HttpResponseBase:
        if connections.all(initialized_only=True):
            # A thread that lasts has its own.
            return get_response(request)
        connections[DEFAULT_DB_ALIAS] = connection = _take()
        # Django turns any exception into a response.
        response = get_response(request)
        del connections[DEFAULT_DB_ALIAS]
        # A failure may have left a cursor open, which would go on reading the past.
        _give_back(connection, is_sound=response.status_code < 400)
        return response

    return lending


def _take() -> BaseDatabaseWrapper:
    for spare in (_OPEN, _CLOSED):
        try:
            connection = spare.pop()
        except IndexError:
            continue
        # It would go on writing to a file that has been deleted.
        if spare is _OPEN and damage.is_gone(Path(connection.settings_dict["NAME"])):
            connection.close()
        return connection
    connection = connections.create_connection(DEFAULT_DB_ALIAS)
    connection.inc_thread_sharing()
    return connection


def _give_back(connection: BaseDatabaseWrapper, *, is_sound: bool) -> None:
    """Closing one of PostgreSQL's returns it to psycopg's own pool."""
    is_wanted = connection.vendor == "sqlite" and len(_OPEN) < MOST_OPEN
    if is_wanted and is_sound and not connection.errors_occurred:
        _OPEN.append(connection)
    else:
        connection.close()
        _CLOSED.append(connection)


def close_all() -> None:
    while _OPEN:
        _give_back(_OPEN.pop(), is_sound=False)
