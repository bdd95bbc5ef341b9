"""The event loop under Daphne. Import this before anything imports Daphne or Twisted's reactor."""

import asyncio
import sys
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor


class WriteFirstReactor(AsyncioSelectorReactor):
    """Tries a write before asking the system to watch for one, as asyncio's own transports do.

    A socket nearly always has room, so this saves three system calls on each frame.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._untried: dict[Any, None] = {}
        super().__init__(loop)

    def addWriter(self, writer: Any) -> None:
        if not self._untried:
            self._asyncioEventloop.call_soon(self._try_writing)
        self._untried[writer] = None

    def removeWriter(self, writer: Any) -> None:
        self._untried.pop(writer, None)
        super().removeWriter(writer)  # type: ignore[no-untyped-call]

    def _try_writing(self) -> None:
        while self._untried:
            writer = next(iter(self._untried))
            self._readOrWrite(writer, False)  # type: ignore[no-untyped-call]
            # A writer with nothing left to send has removed itself.
            if writer in self._untried:
                del self._untried[writer]
                super().addWriter(writer)  # type: ignore[no-untyped-call]


if sys.platform == "win32":
    # Twisted needs a selector loop, which is not Windows' default.
    _loop = asyncio.SelectorEventLoop()
else:
    import uvloop

    _loop = uvloop.new_event_loop()

installReactor(WriteFirstReactor(_loop))  # type: ignore[no-untyped-call]
