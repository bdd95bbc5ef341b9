"""Whether the SQLite database is damaged, and what to do about it."""

import logging
import os
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection

log = logging.getLogger(__name__)

FOR_PLAYERS = "Something is wrong with the host’s database. The host page says how to recover it."
RESTORE = "To go back to a backup, stop Tableside and run: tableside restore"
_CORRUPT = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
DAMAGED = (
    "The database is damaged, and is no longer being backed up. Export any table that still "
    f"opens, to keep its play since the last backup. {RESTORE}"
)
GONE = f"The database file has been emptied or removed. {RESTORE}"

# Damage does not heal, so once seen it is remembered until the process ends.
_seen = ""


def record(description: str = DAMAGED) -> None:
    global _seen
    _seen = _seen or description


def is_cause_of(error: BaseException | None) -> bool:
    while error is not None:
        if getattr(error, "sqlite_errorname", "").startswith(_CORRUPT):
            return True
        error = error.__cause__
    return False


def noticed(error: BaseException) -> bool:
    """Say whether damage is what made a query fail, and record it if so."""
    # Connecting to a database that has gone makes a new one, with nothing in it.
    gone = isinstance(error, OperationalError) and str(error).startswith("no such table")
    found = GONE if gone else DAMAGED if is_cause_of(error) else ""
    if found and not _seen:
        log.error("%s", found)
        record(found)
    return bool(found)


def is_gone(database: Path) -> bool:
    return not database.exists() or database.stat().st_size == 0


def read_only(database: Path) -> str:
    """What to do, if the database or its log may not be written to."""
    paths = (database.parent, *(Path(f"{database}{end}") for end in ("", "-wal", "-shm")))
    locked = [path.name for path in paths if path.exists() and not os.access(path, os.W_OK)]
    if not locked:
        return ""
    return (
        f"The database is read-only, so nothing can be stored. Let this user write to "
        f"{', '.join(locked)} in the data folder, then start Tableside again."
    )


def described() -> str:
    """What is wrong and how to recover, or nothing. It names no path, and costs no query."""
    if connection.vendor == "sqlite" and not connection.is_in_memory_db():  # type: ignore[attr-defined]
        database = Path(settings.DATABASES["default"]["NAME"])
        if is_gone(database):
            record(GONE)
        elif advice := read_only(database):
            return advice
    return _seen
