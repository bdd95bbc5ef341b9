"""A damaged data folder is named, with the way to recover, and is never backed up."""

import os
import re
import shutil
import signal

import pytest

from config.data import backups, startup
from games.engine.refusal import Refusal
from games.table.archive import backup_folder
from games.table.commit import damage
from tests.config.data.test_backups import failure, sql
from tests.support.host import Host
from tests.support.phone import Phone, fetch, sign_in

SERVE = ("serve", "--host", "127.0.0.1", "--port", "0", "--no-browser")


def zero_a_page(database, of):
    ((page,),) = sql(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{of}'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def kept(laptop):
    return sorted(path.name for path in laptop.folder.glob("data/backups/*"))


@pytest.mark.parametrize("part", ["games_entry", "games_table"])
def test_a_zeroed_page_is_named_everywhere_and_no_backup_holds_it(laptop, part):
    laptop.run("backup")
    (sound,) = kept(laptop)
    zero_a_page(laptop.database, part)
    with laptop:
        host, health = Host(laptop), fetch(laptop, "/healthz")
        page, refused = host.get(), host.form("/host/backup/")()
        assert (health.status, page.status, refused.status) == (503, 200, 409)
        for told in (laptop.banner, health.text, page.text, refused.content.decode()):
            assert re.search("database is damaged.*tableside restore", told)
        assert sound in page.text
        assert "host page says how" in fetch(laptop, laptop.links.screen).text
    assert "Traceback" not in laptop.log
    for command in (("backup",), ("export", laptop.links.code, "table.json")):
        assert "tableside restore" in failure(laptop, *command)
    assert kept(laptop) == [sound]
    laptop.run("restore", sound)
    laptop.run("export", laptop.links.code, "table.json")


def test_damage_that_only_a_backup_finds_is_reported_and_displaces_nothing(
    laptop, settings, monkeypatch
):
    settings.DATA_DIR = laptop.folder / "data"
    monkeypatch.setattr(backups, "database", lambda: laptop.database)
    monkeypatch.setattr(damage, "_seen", "")
    monkeypatch.setitem(backups.KEPT, backups.DAILY, 2)
    sound = [backups.take(backups.DAILY) for _ in range(2)]
    zero_a_page(laptop.database, "guild_transfer")
    with pytest.raises(Refusal, match="damaged"):
        backups.take(backups.DAILY)
    assert backup_folder.listed() == sound
    assert damage.described() == damage.DAMAGED


@pytest.mark.parametrize("lose", [os.remove, lambda path: os.truncate(path, 0)])
def test_a_lost_database_is_not_replaced_by_a_new_one_while_it_has_backups(laptop, lose):
    laptop.run("backup")
    (backup,) = kept(laptop)
    lose(laptop.database)
    for command in (SERVE, ("backup",)):
        assert f"tableside restore {backup}" in failure(laptop, *command)
    laptop.run("restore", backup)
    assert kept(laptop) == [backup]
    assert sql(laptop.database, "SELECT code FROM games_table") == [(laptop.links.code,)]


def test_a_database_removed_from_under_a_running_server_is_named(laptop):
    with laptop:
        host = Host(laptop)
        laptop.database.unlink()
        for answer in (host.get(), fetch(laptop, "/healthz")):
            assert "emptied or removed" in answer.text
    assert "Traceback" not in laptop.log


@pytest.mark.parametrize("garbled", [b"\xff\xfe" * 32, bytes(64), b"abc"])
def test_a_garbled_secret_key_is_named(laptop, garbled):
    (laptop.folder / "data/secret.key").write_bytes(garbled)
    assert "secret.key is damaged. Delete it" in failure(laptop, *SERVE)


def test_a_read_only_database_stops_the_start(laptop, monkeypatch):
    # Permissions mean nothing to root, who may be running this.
    monkeypatch.setattr(os, "access", lambda path, mode: path != laptop.database)
    with pytest.raises(Refusal, match=r"read-only.*write to tableside\.sqlite3 in"):
        startup._applied_to(laptop.database)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_once_it_is_stopped_the_database_file_alone_holds_everything(laptop, stop):
    with laptop, Phone(laptop, laptop.links.gm) as gm:
        fetch(laptop, *sign_in(laptop, laptop.links.gm))
        gm.tap("table.rename", name="The last word")
        laptop.process.send_signal(stop)
        assert laptop.process.wait(60) == 0
    copy = shutil.copy(laptop.database, laptop.folder / "copy.sqlite3")
    assert sql(copy, "SELECT name FROM games_table") == [("The last word",)]
    assert "Traceback" not in laptop.log
