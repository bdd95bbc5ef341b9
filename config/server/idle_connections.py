"""Keep connections that ask for nothing from using up the process's open files.

A whole club may share one address, and each browser keeps a few spare connections. So the
quietest are closed, which a browser does not notice, and a new one is refused only in a flood.
"""

import asyncio
import sys
import time
from collections import defaultdict
from contextlib import suppress
from typing import Any

from twisted.web.http import HTTPChannel

from config.server import proxy
from config.server.transport import Transport
from games import limits
from games.table.views.rate_limits import network_of

SWEEP_SECONDS = 1
# Long enough for a phone on a poor network to send the request that it connected for.
GRACE_SECONDS = 3
# The last is what macOS allows, although it calls its hard limit infinite.
_OPEN_FILES = (65_536, 10_240)
# Windows' select() takes 512 sockets, and with one more the event loop stops.
WINDOWS_SOCKETS = 500

# By address: when each connection that is not being answered was last heard from.
_waiting: defaultdict[str, dict["Channel", float]] = defaultdict(dict)


def raise_open_file_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            if 0 <= soft < allowed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


def is_full() -> bool:
    return sys.platform == "win32" and Transport.connections >= WINDOWS_SOCKETS


class Channel(HTTPChannel):
    """An HTTP connection, counted against its address whenever it is not being answered."""

    _network = ""

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        address = self.getPeer().host  # type: ignore[no-untyped-call]
        # A proxy's connections carry everyone's requests, so they are not counted.
        self._network = "" if proxy.trusted(address) else network_of(address)
        if len(_waiting.get(self._network, ())) >= limits.WAITING_CONNECTIONS:
            self.drop()
        else:
            self._wait()

    def dataReceived(self, data: bytes) -> None:
        if self in _waiting.get(self._network, ()):
            self._wait()
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def allContentReceived(self) -> None:
        self._stop_waiting()
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self._wait()
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self._stop_waiting()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def drop(self) -> None:
        """What is left of its last answer is sent first."""
        self._stop_waiting()
        self.loseConnection()  # type: ignore[no-untyped-call]

    def _wait(self) -> None:
        if self._network:
            if not _waiting:
                asyncio.get_running_loop().call_later(SWEEP_SECONDS, _sweep)
            _waiting[self._network][self] = time.monotonic()

    def _stop_waiting(self) -> None:
        _waiting.get(self._network, {}).pop(self, None)


def _sweep() -> None:
    """Runs for as long as any connection is waiting."""
    long_ago = time.monotonic() - GRACE_SECONDS
    for network, heard in list(_waiting.items()):
        if not heard:
            del _waiting[network]
        for channel in sorted(heard, key=heard.__getitem__)[: -limits.SILENT_CONNECTIONS]:
            if heard[channel] < long_ago:
                channel.drop()
    if _waiting:
        asyncio.get_running_loop().call_later(SWEEP_SECONDS, _sweep)
