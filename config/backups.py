"""Backups of the SQLite database, made with its own backup API while it is in use."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection

from config import releases
from games.rules.refusal import Refusal

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE, MANUAL = (
    "daily",
    "before-upgrade",
    "before-restore",
    "manual",
)
# How many of each are kept. One that somebody asked for is never pruned.
KEPT = {DAILY: 14, BEFORE_UPGRADE: 5, BEFORE_RESTORE: 5}
_STAMP = "%Y-%m-%d_%H%M%S.%f"


def database() -> Path:
    if connection.vendor != "sqlite":
        raise Refusal(
            "Tableside backs up SQLite only. For PostgreSQL, use pg_dump and pg_restore, "
            "or keep single tables with: tableside export"
        )
    return Path(settings.DATABASES["default"]["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def listed(reason: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"????-??-??_??????.??????_{reason}.sqlite3"))


def _now() -> datetime:
    return datetime.now(UTC)


def take(reason: str) -> Path:
    path = folder() / f"{_now():{_STAMP}}_{reason}.sqlite3"
    copy(database(), path)
    if reason in KEPT:
        # After the clock has been put back, the new one does not sort last.
        older = [each for each in listed(reason) if each != path]
        for each in older[: 1 - KEPT[reason]]:
            each.unlink(missing_ok=True)
    return path


def take_daily() -> None:
    latest, earliest = (f"{_now() - timedelta(days=days):{_STAMP}}" for days in (0, 1))
    if not any(earliest < path.name[: len(latest)] <= latest for path in listed(DAILY)):
        take(DAILY)


def copy(source: Path, target: Path) -> None:
    """The target is whole, or it is not there."""
    partial = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            with releases.read_only(source) as old, closing(sqlite3.connect(partial)) as new:
                old.backup(new)
                # So that it is one file, which can be read from anywhere.
                new.execute("PRAGMA journal_mode=DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{source} could not be copied to {target}: {error}.") from None


def restore(backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that was there is kept."""
    path, incoming = database(), database().with_suffix(".restoring")
    _check_backup(backup)
    _check_not_in_use(path)
    # First, because keeping the present database may prune the very backup that is wanted.
    copy(backup, incoming)
    try:
        kept = _set_aside(path) if path.exists() else None
        for suffix in ("-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        incoming.replace(path)
    finally:
        incoming.unlink(missing_ok=True)
    return kept


def _is_sound(path: Path) -> bool:
    try:
        with releases.read_only(path) as opened:
            return bool(opened.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.Error:
        return False


def _check_backup(backup: Path) -> None:
    if not backup.is_file():
        raise Refusal(f"There is no backup at {backup}. To list them, run: tableside restore")
    applied = releases.applied_to(backup) if _is_sound(backup) else set()
    if not any(app == "games" for app, _ in applied):
        raise Refusal(
            f"{backup} is damaged, or is not a Tableside backup. Nothing was changed. "
            "For a table's .json file, use: tableside import"
        )
    releases.pending(applied, str(backup))


def _check_not_in_use(path: Path) -> None:
    """A server remembers its tables, so it must not have them changed underneath it."""
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(path, timeout=0)) as opened:
            opened.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise Refusal("Tableside is running on this data folder. Stop it first.") from None


def _set_aside(path: Path) -> Path:
    if _is_sound(path):
        return take(BEFORE_RESTORE)
    return path.rename(path.with_suffix(f".damaged-{_now():{_STAMP}}"))
