"""Collect cyclic garbage by the clock, while there is traffic.

Python collects once allocations outrun frees. A busy server frees as fast as it allocates, so the
young generation grows unchecked, and then one collection stalls every table.
"""

import asyncio
import gc
import time

# A longer interval lets reference counting free more before a scan; a shorter one pauses less.
YOUNG_SECONDS = 0.25
FULL_SECONDS = 300
# Just after a reply has left, nobody is waiting: a fixed timer would fall in the middle of a tap.
AFTER_REPLY_SECONDS = 0.001


class Collector:
    def __init__(self) -> None:
        # What was made at start-up lasts, so no collection need look at it.
        gc.freeze()
        self._due = False
        self._last = self._last_full = time.monotonic()

    def collect_soon(self) -> None:
        """Call on any reply. It sets one timer at most, so an idle server sets none."""
        if not self._due and time.monotonic() - self._last >= YOUNG_SECONDS:
            self._due = True
            asyncio.get_running_loop().call_later(AFTER_REPLY_SECONDS, self._collect)

    def _collect(self) -> None:
        self._due, self._last = False, time.monotonic()
        if self._last - self._last_full < FULL_SECONDS:
            gc.collect(1)
        else:
            self._last_full = self._last
            gc.collect()
