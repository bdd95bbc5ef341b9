"""What Windows and macOS do differently, with stand-ins for their system calls."""

import ctypes
import fcntl
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import segno

from config import backends
from config.data import backups, durability, schema
from config.management import console
from config.server import banner, idle_connections
from tests.support.server import CHECKOUT


def pretend(monkeypatch, module, system):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=system, stdout=sys.stdout))


def a_database(path):
    with closing(sqlite3.connect(path)) as made:
        made.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (x); INSERT INTO t VALUES (7)")
    return path


def test_the_terminals_qr_code_is_printed_on_windows(settings, monkeypatch, capsys):
    settings.LISTEN_ON = "192.168.1.20"
    pretend(monkeypatch, segno, "win32")
    monkeypatch.setattr(segno.writers, "write_terminal_win", Mock())
    banner.show(8000, {}, open_browser=False)
    assert capsys.readouterr().out.count("\x1b[7m") > 100


def test_windows_console_is_asked_to_read_escape_codes(monkeypatch):
    def get_mode(handle, mode):
        mode._obj.value = 3
        return 1

    kernel = Mock(GetConsoleMode=get_mode)
    pretend(monkeypatch, console, "win32")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    console.prepare()
    kernel.SetConsoleMode.assert_called_once_with(kernel.GetStdHandle(), 7)


@pytest.mark.parametrize("name", [r"\\nas\games\b.sqlite3", r"C:\Users\Zoë\100% #1?\b.sqlite3"])
def test_sqlite_is_given_a_windows_path_as_it_is(name, tmp_path, monkeypatch):
    # Here, the whole of it is one file's name.
    monkeypatch.chdir(tmp_path)
    a_database(name)
    with schema.read_only(Mock(resolve=lambda: PureWindowsPath(name))) as opened:
        assert opened.execute("SELECT x FROM t").fetchall() == [(7,)]
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            opened.execute("DELETE FROM t")


@pytest.mark.sqlite
def test_connections_that_write_ask_for_a_full_flush(tmp_path):
    path = a_database(tmp_path / "a.sqlite3")
    with closing(sqlite3.connect(path)) as djangos, durability.connect(path, 0) as ours:
        djangos.executescript(backends.database(tmp_path)["OPTIONS"]["init_command"])
        for each in (djangos, ours):
            assert each.execute("PRAGMA fullfsync").fetchone() == (1,)
            assert each.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize("outcome", [None, OSError("Not on a share")])
def test_a_backup_on_a_mac_is_flushed_before_it_is_named(tmp_path, monkeypatch, outcome):
    target, named = tmp_path / "backup.sqlite3", []

    def control(file, command):
        named.append((command, target.exists()))
        if outcome:
            raise outcome

    pretend(monkeypatch, durability, "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    assert backups._copy(a_database(tmp_path / "a.sqlite3"), target)
    assert (named, target.exists()) == ([(51, False)], True)


def test_an_old_backup_that_windows_will_not_delete_does_not_stop_a_new_one(
    settings, tmp_path, monkeypatch
):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    for day in range(1, 8):
        (tmp_path / f"backups/2020-01-0{day}_000000.000000_before-upgrade.sqlite3").touch()
    monkeypatch.setattr(backups, "back_up_to", Path.touch)
    monkeypatch.setattr(Path, "unlink", Mock(side_effect=PermissionError))
    assert backups.take(backups.BEFORE_UPGRADE).exists()


@pytest.mark.parametrize(
    ("system", "sockets", "full"),
    [("win32", 499, False), ("win32", 500, True), ("linux", 900, False)],
)
def test_windows_takes_no_more_sockets_than_its_select_can(monkeypatch, system, sockets, full):
    monkeypatch.setattr(idle_connections.Transport, "connections", sockets)
    pretend(monkeypatch, idle_connections, system)
    assert idle_connections.is_full() == full


def test_every_file_has_a_name_that_windows_and_macos_can_hold():
    folders = ("config", "games", "guild", "templates", "static", "docs", "tests")
    paths = [
        path.relative_to(CHECKOUT).as_posix().lower()
        for folder in folders
        for path in (CHECKOUT / folder).rglob("*")
    ]
    forbidden = re.compile(r'/(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"|?*\\]|[. ]$')
    assert [path for path, n in Counter(paths).items() if n > 1 or forbidden.search(path)] == []
