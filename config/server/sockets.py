"""Daphne's socket, fitted for thousands of connections that last all evening."""

from types import SimpleNamespace
from typing import Any

from daphne.ws_protocol import WebSocketProtocol


class Socket(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: Any, binary: bool = False) -> None:
        # The limit on a message is meant for what browsers send. A large table's screen is larger.
        limit: int = self.maxMessagePayloadSize  # type: ignore[has-type]
        self.maxMessagePayloadSize = 0
        try:
            self.sendMessage(content if binary else content.encode(), binary)
        finally:
            self.maxMessagePayloadSize = limit

    def onOpen(self) -> None:
        super().onOpen()
        # The handshake is a fifth of a socket's memory, and only its path is ever read again.
        self.request = SimpleNamespace(path=self.http_request_path)
        self.http_request_data = self.http_response_data = self.http_status_line = None
        self.http_headers.clear()
        self.clean_headers.clear()
        self.transport.producer.requests.clear()
        self.transport.unregisterProducer()
