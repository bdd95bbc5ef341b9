"""Daphne's socket, fitted for thousands of connections that last all evening."""

from types import SimpleNamespace
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

_REACTOR: Any = reactor


class Socket(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Write at once if nothing is queued, where Twisted would first poll the socket for room.

        A prepared message has no limit on its size. That limit is meant for what browsers send.
        """
        if self.state != self.STATE_OPEN:
            return
        payload = content if binary else content.encode()
        frame = self.factory.prepareMessage(payload, binary).payloadHybi
        transport = self.transport
        sent = 0 if transport in _REACTOR.getWriters() else transport.writeSomeData(frame)
        if sent != len(frame):
            # If it was an error, Twisted meets it again, and closes the connection.
            transport.write(frame[sent:] if isinstance(sent, int) else frame)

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
