"""The server's sockets, under an application that only sends."""

import socket
import sys

import pytest
from websockets.sync.client import connect

from tests.support.phone import PATIENCE
from tests.support.server import CHECKOUT, Server

# More than the system's buffers hold, and more than a browser may send.
SIZES = [1, 125, 126, 70_000, 3_000_000, 2] * 4
PROGRAM = f"""
import asyncio, sys, types
sys.path.insert(0, {str(CHECKOUT)!r})

async def application(scope, receive, send):
    await receive()
    await send({{"type": "websocket.accept"}})
    for n, size in enumerate({SIZES} if scope["path"] == "/frames" else []):
        await send({{"type": "websocket.send", "text": chr(192 + n) * size}})
        await asyncio.sleep(0)
    await receive()

sys.modules["config.asgi"] = types.SimpleNamespace(application=application)
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
from config.data import data_folder
data_folder.create()
django.setup()
from config.server import daphne_server
daphne_server.PING_SECONDS = 1
from config.cli import run
run(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def sender(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sender"), command=(sys.executable, "-c", PROGRAM)) as made:
        yield made


def test_frames_arrive_whole_and_in_order_when_some_have_to_wait(sender):
    with connect(f"ws://127.0.0.1:{sender.port}/frames", proxy=None, max_size=None) as browser:
        for n, size in enumerate(SIZES):
            frame = browser.recv(PATIENCE)
            assert (set(frame), len(frame)) == ({chr(192 + n)}, size)


def test_a_silent_socket_is_pinged(sender):
    handshake = (
        b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", sender.port), PATIENCE) as connection:
        connection.sendall(handshake)
        with connection.makefile("rb") as answer:
            while answer.readline().strip():
                pass
            assert answer.read(1) == b"\x89"
