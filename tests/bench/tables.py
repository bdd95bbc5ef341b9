"""A table of seven sockets, on Tableside or on the peer. Both are timed by the same code."""

import asyncio
import gzip
import json
import re
import secrets
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import count

from picows import WSListener, WSMsgType, ws_connect

from games.table.screens.links import screen_path
from tests.support.phone import parse
from tests.support.wire import fingerprints

SOCKETS = 7
PATIENCE = 30
_serial = count(1)
_revision = re.compile(rb'\{"rev":(\d+)').match


def _load_page(host, path, cookie):
    """Returns what a browser would then tell its socket that it has."""
    with closing(HTTPConnection(host, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
        page = gzip.decompress(connection.getresponse().read()).decode()
    return fingerprints(parse(page).find("app"))


class Socket(WSListener):
    def __init__(self, table, index):
        self.table, self.index = table, index
        self.ready = asyncio.get_running_loop().create_future()

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.TEXT:
            self.table.hear(self, frame.get_payload_as_bytes())

    def send(self, text):
        self.transport.send(WSMsgType.TEXT, text.encode())


class Table:
    """One tap is in flight at a time. It is timed until the last socket has its result."""

    def __init__(self):
        self.sockets, self.waiting, self.done = [], set(), None

    async def open(self, url, **headers):
        index = len(self.sockets)
        _, socket = await ws_connect(
            lambda: Socket(self, index), url, extra_headers=headers, websocket_handshake_timeout=30
        )
        self.sockets.append(socket)
        await asyncio.wait_for(socket.ready, PATIENCE)

    async def tap(self):
        """Returns milliseconds."""
        socket, text = self.next_message()
        self.waiting = set(range(SOCKETS))
        self.done = asyncio.get_running_loop().create_future()
        started = time.perf_counter()
        socket.send(text)
        async with asyncio.timeout(PATIENCE):
            return (await self.done - started) * 1000

    def arrived(self, socket):
        self.waiting.discard(socket.index)
        if not self.waiting and not self.done.done():
            self.done.set_result(time.perf_counter())

    def close(self):
        for socket in self.sockets:
            socket.transport.disconnect()


class Ours(Table):
    """The GM, the players, and the shared screen if that makes seven."""

    def __init__(self, snapshot, taps=None):
        super().__init__()
        self.info, self.revision, self.taps = snapshot.table, snapshot.revision, taps
        self.index = {person.name: n for n, person in enumerate(self.info.party.ring)}
        self.coming, self.asked = taps and next(taps), None
        self.bytes_heard = 0

    async def connect(self, ports):
        """Each screen loads its page first. Given several ports, they are spread over all."""
        table = self.info
        cookies = [f"seat-{table.slug}={table.keys[p.seat]}" for p in table.party.ring]
        for n in range(SOCKETS):
            host = f"127.0.0.1:{ports[(n + table.id) % len(ports)]}"
            seated = n < len(cookies)
            path = f"/t/{table.slug}/" if seated else screen_path(table)
            cookie = cookies[n] if seated else "none=1"
            has = await asyncio.to_thread(_load_page, host, path, cookie)
            url = f"ws://{host}/ws{path}?has={has}&inflates"
            await self.open(url, Origin=f"http://{host}", Cookie=cookie)

    def next_message(self):
        name, self.op, args = self.coming
        self.revision += 1
        self.coming = self.taps.send(self.revision)
        message = {"id": secrets.token_hex(10), "op": self.op, "args": args}
        return self.sockets[self.index[name]], json.dumps(message)

    async def ask(self, name, op, args, seat):
        """Send any command, even one that changes only its sender's screen, and time its answer."""
        self.asked = asyncio.get_running_loop().create_future()
        message = {"id": secrets.token_hex(10), "op": op, "args": args, "seat": seat}
        started = time.perf_counter()
        self.sockets[self.index[name]].send(json.dumps(message))
        answered, frame = await asyncio.wait_for(self.asked, PATIENCE)
        assert json.loads(frame)["answers"] == [{"id": message["id"]}], (op, frame[-300:])
        # The last socket's frame left with the answer, and must not count against the next command.
        await asyncio.sleep(0.002)
        return (answered - started) * 1000

    def hear(self, socket, frame):
        self.bytes_heard += len(frame)
        if b'"echo"' in frame[-40:]:
            socket.send(json.dumps({"echo": json.loads(frame)["echo"]}))
        found = _revision(frame)
        if not socket.ready.done():
            socket.ready.set_result(None)
        elif self.asked and b'"answers"' in frame[-400:]:
            self.asked.set_result((time.perf_counter(), frame))
        elif found and self.waiting and int(found[1]) >= self.revision:
            self.arrived(socket)
        elif b'"refused"' in frame:
            self.done.set_exception(RuntimeError(f"{self.op}: {json.loads(frame)['answers']}"))


class Peers(Table):
    """boardgame.io, which speaks Socket.IO."""

    def __init__(self):
        super().__init__()
        self.match, self.tag = f"m{next(_serial)}", b""

    async def connect(self, ports):
        for _ in range(SOCKETS):
            await self.open(f"ws://127.0.0.1:{ports[0]}/socket.io/?EIO=4&transport=websocket")

    def next_message(self):
        serial = next(_serial)
        tag, player = f"z{serial}z", str(1 + serial % 6)
        self.tag = tag.encode()
        move = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [tag], "playerID": player}}
        update = ["update", move, 0, self.match, player]
        return self.sockets[int(player)], "42/dice," + json.dumps(update)

    def hear(self, socket, frame):
        if self.waiting and self.tag in frame:
            self.arrived(socket)
        elif frame == b"2":
            socket.send("3")
        elif frame.startswith(b"0"):
            socket.send("40/dice,")
        elif frame.startswith(b"40"):
            socket.send(f'42/dice,["sync","{self.match}","{socket.index}",null,{SOCKETS}]')
        elif b'["sync"' in frame[:24] and not socket.ready.done():
            socket.ready.set_result(None)
