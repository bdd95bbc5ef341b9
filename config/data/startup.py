"""Bring a data folder up to this release."""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from config import backends
from config.data import backups, data_folder, schema
from games.engine.refusal import Refusal
from games.table.archive import backup_folder
from games.table.commit import damage


def open_database() -> None:
    with data_folder.lock():
        if not prepare_upgrade():
            return
        if schema.applied_here():
            call_command("migrate", verbosity=0, skip_checks=True)
        else:
            schema.create()


def prepare_upgrade() -> bool:
    """Whether there are migrations to apply. If there are, the database is backed up."""
    backends.check_database()
    on_sqlite = connection.vendor == "sqlite"
    applied = _applied_to(backups.database()) if on_sqlite else schema.applied_here()
    if not schema.pending(applied, "The database"):
        return False
    if on_sqlite and applied:
        backups.take(backups.BEFORE_UPGRADE)
    return True


def _applied_to(database: Path) -> schema.Migrations:
    if advice := damage.read_only(database):
        raise Refusal(f"{advice} The data folder is {settings.DATA_DIR}")
    applied = set() if damage.is_gone(database) else schema.applied_to(database)
    # A new database would hide the loss, and its backups would in time displace the real ones.
    if not applied and backup_folder.listed():
        raise Refusal(backups.missing())
    return applied


def collect_static_files() -> None:
    root = settings.STATIC_ROOT
    finished = root / ".collected"
    with data_folder.lock():
        if not finished.exists():
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", verbosity=0, interactive=False, skip_checks=True)
            finished.touch()
