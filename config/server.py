"""Run Daphne in this process."""

import errno
import gc
import sys
from collections.abc import Callable
from typing import Any

import config.reactor  # noqa: F401

# isort: split
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.error import CannotListenError

from games import limits


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: Any, binary: bool = False) -> None:
        # The limit on a message is meant for what browsers send. A large table's screen is larger.
        limit: int = self.maxMessagePayloadSize  # type: ignore[has-type]
        self.maxMessagePayloadSize = 0
        try:
            self.sendMessage(content if binary else content.encode(), binary)
        finally:
            self.maxMessagePayloadSize = limit


class _Daphne(Server):  # type: ignore[misc]
    on_listening: Callable[[int], None]
    failure: Any = None

    def listen_success(self, port: Any) -> None:
        from config.bodies import BoundedFactory

        self.ws_factory.protocol = _Socket
        port.factory = BoundedFactory(self)
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value
        self.stop()


def run(host: str, port: int, on_listening: Callable[[int], None]) -> None:
    from config.asgi import application

    server = _Daphne(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        # Far above the limit on a tap, so that one merely too long still gets its sentence.
        websocket_max_message_size=8 * limits.TAP_BYTES,
        server_name="Tableside",
    )
    server.on_listening = on_listening
    # What was made at start-up lasts, and a tap's garbage has no cycles: collect seldom.
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)
    server.run()
    if server.failure is None:
        return
    if not isinstance(server.failure, CannotListenError):
        raise server.failure
    cause = server.failure.socketError
    if cause.errno == errno.EADDRINUSE:
        sys.exit(
            f"Port {port} is already in use. Is Tableside running in another window? "
            f"Close that, or choose another port: tableside --port {port + 1}"
        )
    sys.exit(f"Tableside cannot listen on {host}, port {port}: {cause.strerror}.")
