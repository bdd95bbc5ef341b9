"""Daphne's socket, fitted for thousands of connections that last all evening."""

import time
from types import SimpleNamespace
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

# A socket whose ping has gone unanswered for this long is closed at its next check.
PONG_SECONDS = 20


def _discard(result: object) -> None:
    pass


class Socket(WebSocketProtocol):  # type: ignore[misc]
    _unanswered_since: float | None = None

    def __init__(self) -> None:
        super().__init__()
        # Its result would be the socket: a cycle, which only a full collection frees.
        self.is_closed.addCallback(_discard)

    def check_timeouts(self) -> None:
        """autobahn's own pings fall due on whole seconds, and so in bursts that hold up taps."""
        super().check_timeouts()
        if self.state != self.STATE_OPEN:
            return
        if self._unanswered_since is None:
            self._unanswered_since = time.monotonic()
            self.sendPing()
        elif time.monotonic() - self._unanswered_since > PONG_SECONDS:
            self.dropConnection(abort=True)

    def onPong(self, payload: bytes) -> None:
        self._unanswered_since = None

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """A prepared message is not held to the limit on size, which is meant for browsers."""
        if self.state == self.STATE_OPEN:
            payload = content if binary else content.encode()
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    def onOpen(self) -> None:
        super().onOpen()
        # The handshake is a fifth of a socket's memory, and only its path is ever read again.
        self.request = SimpleNamespace(path=self.http_request_path)
        self.http_request_data = self.http_response_data = self.http_status_line = None
        self.http_request_uri = self.http_request_params = None
        self.http_headers.clear()
        self.clean_headers.clear()
        self.transport.producer.requests.clear()
        self.transport.unregisterProducer()
