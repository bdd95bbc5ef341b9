"""Tell which release a database belongs to, without writing to it; or make a new one."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games.engine.refusal import Refusal

# Each app, and the name of one of its migrations.
Migrations = set[tuple[str, str]]


def read_only(path: Path) -> closing[sqlite3.Connection]:
    # Not `as_uri`, which makes a Windows share's server an authority, and SQLite refuses those.
    name = quote(os.fsencode(path.resolve()), safe="")
    return closing(sqlite3.connect(f"file:{name}?mode=ro", uri=True))


def applied_to(path: Path) -> Migrations:
    """For a SQLite file. Django's own connection would write to it as it opened."""
    if not path.exists():
        return set()
    try:
        with read_only(path) as database:
            listed = "SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'"
            if not database.execute(listed).fetchone():
                return set()
            return set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise Refusal(
            f"{path} cannot be read ({error}), and was left as it is. "
            "To see the backups that could replace it, run: tableside restore"
        ) from None


def applied_here() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def pending(applied: Migrations, what: str) -> Migrations:
    """What this release would add. Refuses a database that has something it does not know."""
    known = set(MigrationLoader(None).graph.nodes)
    if unknown := sorted(applied - known):
        raise Refusal(
            f"{what} is from a newer Tableside (it has {'.'.join(unknown[-1])}), and was left as "
            "it is. Upgrade Tableside, or restore a backup from before the upgrade."
        )
    return known - applied


def create() -> None:
    """Make a new database from the models, far sooner than replaying their migrations would."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in sorted(pending(set(), "")):
            recorder.record_applied(app, name)
