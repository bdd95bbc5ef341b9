"""Choosing a port. tests/browser/test_real_network.py does it with real sockets."""

import errno
import socket
from unittest.mock import Mock

import pytest

from config.server import ports, running
from games.engine.refusal import Refusal
from games.table import addresses
from tests.support.server import Server


@pytest.fixture
def taken(settings, tmp_path, monkeypatch):
    """By address and port, why binding fails. As on macOS and Windows, only an exact match does."""
    settings.DATA_DIR, settings.LISTEN_ON, errors = tmp_path, "0.0.0.0", {}

    def bind(host, port):
        if (host, port) in errors:
            raise OSError(errors[host, port], "No")

    monkeypatch.setattr(ports, "_bound", lambda *where: bind(*where) or Mock())
    monkeypatch.setattr(addresses, "interfaces", lambda: ("192.168.1.20",))
    return errors


@pytest.mark.parametrize("host", ["0.0.0.0", "127.0.0.1", "::1", "::", "192.168.1.20"])
def test_a_program_on_any_one_address_makes_the_port_busy(taken, host):
    assert ports.choose(None) == (8000, "")
    taken[host, 8000] = errno.EADDRINUSE
    port, note = ports.choose(None)
    assert (port, "using port 8000" in note) == (8001, True)
    with pytest.raises(Refusal, match="Port 8000 is already in use"):
        ports.choose(8000)


def test_a_port_that_windows_has_reserved_is_passed_over(taken):
    taken["0.0.0.0", 8000] = errno.EACCES
    assert ports.choose(None)[0] == 8001


def test_a_machine_with_no_ipv6_keeps_the_usual_port(taken):
    taken["::1", 8000], taken["::", 8000] = errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT
    assert ports.choose(None) == (8000, "")


def test_with_every_usual_port_busy_it_says_what_to_do(taken):
    taken.update({("0.0.0.0", port): errno.EADDRINUSE for port in ports.USUAL})
    with pytest.raises(Refusal, match="--port 9000"):
        ports.choose(None)


def test_the_port_that_phones_know_comes_first(taken):
    ports.remember(8003)
    assert ports.choose(None)[0] == 8003
    taken["127.0.0.1", 8003] = errno.EADDRINUSE
    assert ports.choose(None)[0] == 8000


@pytest.mark.parametrize("stored", [b"", b"\0\0\0\0", b"9000"])
def test_a_garbled_or_unusual_port_is_not_returned_to(taken, tmp_path, stored):
    (tmp_path / "phones.port").write_bytes(stored)
    assert ports.choose(None) == (8000, "")


@pytest.mark.parametrize("setting", ["PUBLIC_URL", "TUNNEL_URL", "TRUSTED_PROXIES"])
def test_a_port_that_a_proxy_points_at_never_moves(taken, settings, setting):
    setattr(settings, setting, "set")
    ports.remember(8003)
    assert ports.choose(None)[0] == 8000
    taken["127.0.0.1", 8000] = errno.EADDRINUSE
    with pytest.raises(Refusal, match="already in use"):
        ports.choose(None)


def test_a_port_whose_connections_are_still_closing_is_free(settings):
    settings.LISTEN_ON = "127.0.0.1"
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)):
            server.accept()[0].close()
    assert ports.choose(port)[0] == port


def test_a_demo_opens_in_the_server_that_is_already_running(tmp_path):
    with Server(tmp_path) as first:
        said = first.run("demo", "ez", "--host", "127.0.0.1", "--no-browser").stdout
    assert "already running" in said
    assert f"GM: {first.origin}/s/" in said


def test_a_second_start_waits_for_the_first_and_ignores_a_dead_ones_address(
    settings, tmp_path, monkeypatch
):
    settings.DATA_DIR, settings.LISTEN_ON = tmp_path, "0.0.0.0"
    (tmp_path / "server.json").write_text('["0.0.0.0", 8007]')
    first, second = running._lock.__wrapped__(), running._lock.__wrapped__()
    monkeypatch.setattr(running, "_lock", lambda: first)
    assert running.other() is None
    with monkeypatch.context() as patch:
        patch.setattr(running, "_lock", lambda: second)
        with pytest.raises(Refusal, match="already starting"):
            running.other(patience=0)
    running.announce(8001)
    monkeypatch.setattr(running, "_lock", lambda: second)
    assert running.other() == ("0.0.0.0", 8001)
    first.release()
