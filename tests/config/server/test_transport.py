"""The server's connections, under an application that only sends."""

import socket
import struct
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from tests.support.phone import PATIENCE, fetch
from tests.support.server import CHECKOUT, Server
from tests.support.services import eventually

# More than the system's buffers hold, and more than a browser may send.
SIZES = [1, 125, 126, 70_000, 3_000_000, 2] * 4
PIECES = 1000
PROGRAM = f"""
import asyncio, gc, sys, types, weakref
sys.path.insert(0, {str(CHECKOUT)!r})

pieces, opened = 0, weakref.WeakSet()

async def answer(scope, send):
    global pieces
    await send({{"type": "http.response.start", "status": 200}})
    for _ in range({PIECES} if scope["path"] == "/download" else 0):
        await send({{"type": "http.response.body", "body": bytes(2**16), "more_body": True}})
        pieces += 1
    said = f"{{pieces}} {{daphne_server.Transport.connections}} {{len(opened)}}"
    await send({{"type": "http.response.body", "body": said.encode()}})

async def application(scope, receive, send):
    await receive()
    if scope["type"] == "http":
        return await answer(scope, send)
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
if os.environ["LOOP"] == "as on Windows":
    sys.modules["uvloop"] = types.SimpleNamespace(new_event_loop=asyncio.SelectorEventLoop)
from config.server import daphne_server, sockets
daphne_server.ROUND_SECONDS, daphne_server.CHECKED_AT_ONCE, sockets.PONG_SECONDS = 0.1, 2, 3
on_open = sockets.Socket.onOpen
sockets.Socket.onOpen = lambda self: opened.add(self) or on_open(self)
gc.collect = lambda *_: 0
from config.cli import run
run(sys.argv[1:])
"""


@pytest.fixture(scope="module", params=["usual", "as on Windows"])
def sender(tmp_path_factory, request):
    folder, command = tmp_path_factory.mktemp("sender"), (sys.executable, "-c", PROGRAM)
    with Server(folder, {"LOOP": request.param}, command) as made:
        yield made
        assert made.log == ""


def counts(sender):
    """The pieces that downloads have sent; open connections, with this one; sockets in memory."""
    return tuple(map(int, fetch(sender, "/").text.split()))


def test_a_download_waits_for_its_reader(sender):
    with closing(HTTPConnection("127.0.0.1", sender.port, PATIENCE)) as connection:
        connection.request("GET", "/download")
        response = connection.getresponse()
        eventually(lambda: counts(sender) == counts(sender))
        assert counts(sender)[0] < PIECES / 2
        assert response.read().count(0) == PIECES * 2**16


@pytest.mark.parametrize(
    "sent", [b"", b"\xff\0 nonsense\r\n\r\n", b"GET /download HTTP/1.1\r\n\r\n"]
)
def test_a_connection_that_is_reset_is_forgotten(sender, sent):
    with socket.create_connection(("127.0.0.1", sender.port), PATIENCE) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.sendall(sent)
    eventually(lambda: counts(sender)[1] == 1)


def test_frames_arrive_whole_and_in_order_when_some_have_to_wait(sender):
    with connect(f"ws://127.0.0.1:{sender.port}/frames", proxy=None, max_size=None) as browser:
        for n, size in enumerate(SIZES):
            frame = browser.recv(PATIENCE)
            assert (set(frame), len(frame)) == ({chr(192 + n)}, size)


def test_every_socket_is_pinged_and_one_that_does_not_answer_is_closed(sender):
    handshake = (
        b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    with ExitStack() as stack:
        browser = stack.enter_context(connect(f"ws://127.0.0.1:{sender.port}/", proxy=None))
        answers = []
        for _ in range(4):
            silent = socket.create_connection(("127.0.0.1", sender.port), PATIENCE)
            stack.enter_context(silent).sendall(handshake)
            answers.append(stack.enter_context(silent.makefile("rb")))
        for answer in answers:
            assert answer.read().endswith(b"\r\n\r\n\x89\0")
        assert browser.ping().wait(PATIENCE)


@pytest.mark.parametrize("politely", [True, False])
def test_a_closed_socket_is_freed_without_a_collection(sender, politely):
    with connect(f"ws://127.0.0.1:{sender.port}/", proxy=None) as browser:
        browser.send("Hello")
        eventually(lambda: counts(sender)[2])
        if not politely:
            browser.socket.shutdown(socket.SHUT_RDWR)
    eventually(lambda: not counts(sender)[2])
