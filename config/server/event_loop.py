"""The event loop under Daphne. Import this before anything imports Daphne or Twisted's reactor."""

import asyncio
import sys

from twisted.internet import asyncioreactor

if sys.platform == "win32":
    # Twisted needs a selector loop, which is not Windows' default.
    _loop = asyncio.SelectorEventLoop()
else:
    import uvloop

    _loop = uvloop.new_event_loop()

asyncioreactor.install(_loop)  # type: ignore[no-untyped-call]
