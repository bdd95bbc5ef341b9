"""Twisted's `ITransport`, over asyncio's own transport.

Twisted's polls a socket for room before every write, and reads and writes in Python. asyncio's
writes at once, has Nagle's algorithm off, and under uvloop is compiled.
"""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any, ClassVar, cast

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.error import ConnectionDone, ConnectionLost
from twisted.internet.interfaces import IConsumer, IPushProducer, ITransport
from twisted.python.failure import Failure
from zope.interface import classImplements  # type: ignore[import-untyped]

log = logging.getLogger(__name__)

# The most that is read from one connection in a turn of the loop. All of them share it.
_BUFFER = memoryview(bytearray(64 * 1024))


def _address(name: Any) -> IPv4Address | IPv6Address:
    return (IPv6Address if ":" in name[0] else IPv4Address)("TCP", *name[:2])


class Transport(asyncio.BufferedProtocol):
    """One connection. To asyncio it is a protocol, and to `protocol` it is a transport."""

    connections: ClassVar[int] = 0

    def __init__(self, factory: Any) -> None:
        self._factory = factory
        self._paused = False
        # Daphne replaces it when a request becomes a WebSocket.
        self.protocol: Any = None
        self.producer: Any = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        Transport.connections += 1
        self._socket = cast(asyncio.Transport, transport)
        # A connection that was reset before it was accepted has no peer.
        self._ends = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        self.protocol = self._factory.buildProtocol(self.getPeer()) if all(self._ends) else None
        if self.protocol is None:
            self._socket.abort()
        else:
            self.protocol.makeConnection(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        try:
            self.protocol.dataReceived(bytes(_BUFFER[:nbytes]))
        except Exception as error:
            log.info("A connection sent what could not be read: %r", error)
            self._socket.abort()
        if nbytes == len(_BUFFER) and not self.disconnecting:
            # uvloop would read on, up to 32 times, while every other connection waited.
            self._socket.pause_reading()
            asyncio.get_running_loop().call_soon(self._read_on)

    def _read_on(self) -> None:
        if not self._paused and not self.disconnecting:
            self._socket.resume_reading()

    def eof_received(self) -> None:
        # Closing would wait for a peer that may never read what is left.
        self._socket.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        Transport.connections -= 1
        producer, protocol = self.producer, self.protocol
        self.producer = self.protocol = None
        if producer is not None:
            producer.stopProducing()
        reason = ConnectionLost() if exc else ConnectionDone()
        try:
            if protocol is not None:
                protocol.connectionLost(Failure(reason))  # type: ignore[no-untyped-call]
        except Exception as error:
            # Daphne raises for a WebSocket whose handshake was refused.
            log.info("A connection did not close cleanly: %r", error)

    def pause_writing(self) -> None:
        if self.producer is not None:
            self.producer.pauseProducing()

    def resume_writing(self) -> None:
        if self.producer is not None:
            self.producer.resumeProducing()

    @property
    def disconnecting(self) -> bool:
        return self._socket.is_closing()

    def write(self, data: bytes) -> None:
        if not self._socket.is_closing():
            self._socket.write(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        self._socket.close()

    def abortConnection(self) -> None:
        self._socket.abort()

    def getPeer(self) -> IPv4Address | IPv6Address:
        return _address(self._ends[0])

    def getHost(self) -> IPv4Address | IPv6Address:
        return _address(self._ends[1])

    def registerProducer(self, producer: Any, streaming: bool) -> None:
        """Only HTTP's channel registers, and it is a streaming producer."""
        self.producer = producer

    def unregisterProducer(self) -> None:
        self.producer = None

    def pauseProducing(self) -> None:
        self._paused = True
        if not self.disconnecting:
            self._socket.pause_reading()

    def resumeProducing(self) -> None:
        self._paused = False
        self._read_on()

    def stopProducing(self) -> None:
        self.loseConnection()


classImplements(Transport, ITransport, IConsumer, IPushProducer)
