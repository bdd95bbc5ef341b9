"""Run Daphne in this process."""

import asyncio
import math
import signal
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from config.server.event_loop import LOOP

# isort: split
from daphne.server import Server

from config.server import garbage_collection, idle_connections, ports
from config.server.sockets import Socket
from config.server.transport import Transport
from games import limits
from games.table.laptop import LAPTOP

DRAIN_SECONDS = 0.005
# Every socket is checked, and so pinged, once in this time; and only a few at once.
ROUND_SECONDS = 25
CHECKED_AT_ONCE = 20


class _Daphne(Server):  # type: ignore[misc]
    def listen(self, listener: socket.socket) -> None:
        """In place of Daphne's endpoints, whose connections would have Twisted's transport."""
        from config.server.request_limits import BoundedFactory

        self.ws_factory.protocol = Socket
        self._collector = garbage_collection.Collector()
        connection = partial(Transport, BoundedFactory(self))
        self._listening = LOOP.create_task(LOOP.create_server(connection, sock=listener))

    def timeout_checker(self) -> None:
        """Daphne would check thousands of sockets in one go, while taps waited."""
        sockets = [each for each in self.connections if isinstance(each, Socket)]
        turns = math.ceil(len(sockets) / CHECKED_AT_ONCE) or 1
        self._check_in_turn(sockets, ROUND_SECONDS / turns)

    def _check_in_turn(self, sockets: list[Socket], pause: float) -> None:
        due = sockets[-CHECKED_AT_ONCE:]
        del sockets[-CHECKED_AT_ONCE:]
        if sockets:
            LOOP.call_later(pause, self._check_in_turn, sockets, pause)
        else:
            LOOP.call_later(pause, self.timeout_checker)
        for each in due:
            each.check_timeouts()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "http":
            protocol.hand_over_body(scope)
            LAPTOP.note_request(scope["client"][0], scope["server"][0])
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        self._collector.collect_soon()
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            # Back-pressure. Daphne would buffer a whole download without letting the loop turn.
            await asyncio.sleep(0)
            while protocol.channel and protocol.channel._waitingForTransport:
                await asyncio.sleep(DRAIN_SECONDS)


def run(host: str, port: int, on_listening: Callable[[int], None]) -> None:
    from config.asgi import application

    listener = ports.listening(host, port)

    def ready() -> None:
        server.listen(listener)
        on_listening(listener.getsockname()[1])

    # Under `runserver`, the main thread is the reloader's.
    in_main_thread = threading.current_thread() is threading.main_thread()
    server = _Daphne(
        application,
        endpoints=[f"tcp:{port}"],
        ready_callable=ready,
        # Far above the limit on a tap, so that one merely too long still gets its sentence.
        websocket_max_message_size=8 * limits.TAP_BYTES,
        # `Socket` pings instead.
        ping_interval=math.inf,
        # No header, which a phone's first load would carry 15 times.
        server_name="",
        signal_handlers=in_main_thread,
    )
    # It insists on one, but `listen` takes its place.
    server.endpoints = []
    # The GIL's switch interval. A tap releases the GIL at every SQL statement, and would wait 5 ms
    # each time to get it back from a thread that is drawing a page.
    sys.setswitchinterval(0.001)
    idle_connections.raise_open_file_limit()
    if (
        sys.platform != "win32"
        and in_main_thread
        and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL
    ):
        # Closing the terminal stops it as cleanly as Ctrl+C does.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    server.run()
