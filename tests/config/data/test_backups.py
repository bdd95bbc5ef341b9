"""The commands, on real data folders."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from config.data import backups
from games import limits
from games.engine.refusal import Refusal
from games.table.archive import backup_folder
from tests.support.host import Host
from tests.support.phone import Phone
from tests.support.server import Links


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def failure(server, *arguments):
    done = server.run(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_table_moves_to_another_server_by_the_command_line(laptop, server):
    file = laptop.folder / "table.json"
    laptop.run("export", laptop.links.code.lower(), file)
    links = Links(**json.loads(server.run("import", file, "--json").stdout))
    with Phone(server, links.gm) as gm:
        assert "Cross the roof" in gm.text
    server.run("export", links.code, file)
    assert "at the same point" in laptop.run("import", file).stderr
    file.write_bytes(file.read_bytes()[:-200])
    assert "cut off" in failure(laptop, "import", file)
    assert "No table has that code" in failure(laptop, "export", "BBBBBB", file)


def test_a_running_server_is_backed_up_and_is_restored_only_once_it_stops(laptop):
    with laptop, Phone(laptop, laptop.links.gm) as gm:
        gm.tap("table.rename", name="Before")
        backup = laptop.run("backup").stdout.strip()
        gm.tap("table.rename", name="After")
        assert "Stop it first" in failure(laptop, "restore", backup)
    assert "_daily.sqlite3" in laptop.run("restore").stdout
    replaced = laptop.run("restore", backup).stdout.split(" kept as ")[1].strip()
    assert sql(laptop.database, "SELECT name FROM games_table") == [("Before",)]
    assert sql(replaced, "SELECT name FROM games_table") == [("After",)]


def test_a_damaged_database_is_named_and_can_be_restored_over(laptop):
    laptop.run("backup", "safe.sqlite3")
    laptop.database.write_bytes(b"rubbish" * 999)
    assert "tableside restore" in failure(laptop, "demo", "ez", "--json")
    assert "not a Tableside backup" in failure(laptop, "restore", laptop.database)
    laptop.run("restore", "safe.sqlite3")
    assert sql(laptop.database, "SELECT code FROM games_table") == [(laptop.links.code,)]


def test_a_database_from_a_newer_release_is_refused_untouched(laptop):
    sql(laptop.database, "INSERT INTO django_migrations VALUES (99, 'games', '9999_later', '')")
    sql(laptop.database, "PRAGMA journal_mode=DELETE")
    before = laptop.database.read_bytes()
    options = ("--host", "127.0.0.1", "--port", "0", "--no-browser")
    assert "from a newer Tableside" in failure(laptop, "serve", *options)
    assert "from a newer Tableside" in failure(laptop, "restore", laptop.database)
    assert laptop.database.read_bytes() == before


def test_an_upgrade_is_backed_up_first(laptop):
    applied = "SELECT count(*) > 0 FROM django_migrations WHERE app = 'guild'"
    for (name,) in sql(laptop.database, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if name.startswith("guild_"):
            sql(laptop.database, f"DROP TABLE {name}")
    sql(laptop.database, "DELETE FROM django_migrations WHERE app = 'guild'")
    for _ in range(2):
        laptop.run("export", laptop.links.code, "table.json")
    (backup,) = (laptop.folder / "data/backups").iterdir()
    assert "before-upgrade" in backup.name
    assert (sql(backup, applied), sql(laptop.database, applied)) == ([(0,)], [(1,)])


def test_one_backup_is_made_a_day_and_only_old_automatic_ones_are_pruned(
    laptop, settings, monkeypatch
):
    settings.DATA_DIR, start = laptop.folder / "data", datetime(2030, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(backups, "database", lambda: laptop.database)
    manual = backups.take(backups.MANUAL)
    for hours in range(0, 20 * 24, 6):
        monkeypatch.setattr(backups, "_now", lambda hours=hours: start + timedelta(hours=hours))
        backups.take_daily()
    days = [path.name[:10] for path in backup_folder.listed(backups.DAILY)]
    assert days == [f"2030-01-{day:02}" for day in range(7, 21)]
    assert manual.exists()


def test_the_host_page_makes_a_backup_and_lists_it(laptop):
    with laptop:
        host = Host(laptop)
        made = host.form("/host/backup/")().headers["Location"]
        page = host.get(made.partition("#")[0]).text
    (backup,) = laptop.folder.glob("data/backups/*_manual.sqlite3")
    assert backup.name in page
    assert "Made and checked" in page
    assert sql(backup, "SELECT code FROM games_table") == [(laptop.links.code,)]


def test_a_backup_never_takes_the_last_of_the_disk(laptop, settings, monkeypatch):
    settings.DATA_DIR = laptop.folder / "data"
    monkeypatch.setattr(backups, "database", lambda: laptop.database)
    spare = SimpleNamespace(free=limits.FREE_DISK_BYTES + laptop.database.stat().st_size - 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: spare)
    with pytest.raises(Refusal, match="no room"):
        backups.take_daily()
    assert not backup_folder.listed()
