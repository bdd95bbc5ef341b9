"""Connections that ask for nothing lock nobody out."""

import http.client
import select
import socket
import time
from contextlib import ExitStack, closing

import psutil

from config.server import idle_connections
from games import limits
from tests.support.phone import PATIENCE, Phone, fetch
from tests.support.server import COMMAND, Server

CROWD = 300


def silent(stack, server, number):
    address = ("127.0.0.1", server.port)
    return [stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(number)]


def still_open(connections):
    watching = select.poll()
    for connection in connections:
        watching.register(connection, select.POLLIN)
    return len(connections) - len(watching.poll(0))


def wait_until_only(connections, number):
    for _ in range(10 * PATIENCE):
        if still_open(connections) <= number:
            return
        time.sleep(0.1)


def test_a_crowd_of_silent_connections_is_thinned_and_play_goes_on_at_a_low_file_limit(tmp_path):
    as_on_macos = ("sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *COMMAND)
    with Server(tmp_path, command=as_on_macos) as server, ExitStack() as stack:
        links = server.demo("ez")
        early = stack.enter_context(Phone(server, links.gm))
        connections = silent(stack, server, CROWD)
        late = stack.enter_context(Phone(server, links.players[0]))
        wait_until_only(connections, limits.SILENT_CONNECTIONS)
        assert 0 < still_open(connections) <= limits.SILENT_CONNECTIONS
        assert early.tap("table.rename", name="Still here") is None
        assert late.sees("Still here")
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 256


def test_a_club_behind_one_address_can_arrive_together(server):
    with ExitStack() as stack:
        club = [http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE) for _ in range(100)]
        for connection in club:
            stack.enter_context(closing(connection)).connect()
        for connection in club:
            connection.request("GET", "/nowhere/")
        assert {connection.getresponse().status for connection in club} == {404}


def test_a_trusted_proxy_keeps_its_spare_connections(tmp_path):
    proxied = Server(tmp_path, {"TABLESIDE_TRUSTED_PROXIES": "127.0.0.1"})
    with proxied as server, ExitStack() as stack:
        connections = silent(stack, server, 2 * limits.SILENT_CONNECTIONS)
        time.sleep(idle_connections.GRACE_SECONDS + 2 * idle_connections.SWEEP_SECONDS)
        assert fetch(server, "/healthz").status == 200
        assert still_open(connections) == len(connections)
