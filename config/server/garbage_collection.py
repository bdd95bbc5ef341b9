"""Collect cyclic garbage by the clock, while there is traffic, and only where some is likely.

Python collects once allocations outrun frees. A busy server frees as fast as it allocates, so the
young generation grows unchecked, and then one collection stalls every table. Taps leave no cycles,
so their survivors are usually promoted unscanned: `gc.freeze` takes the same time for any number.
Whatever garbage goes with them makes the heap grow, and so brings on a full collection.
"""

import asyncio
import gc
import sys
import time

from config.server.transport import Transport

# A longer interval lets reference counting free more before a scan; a shorter one pauses less.
YOUNG_SECONDS = 0.1
# A scan this often notices cycles that are made too slowly to show as growth.
SAMPLE_SECONDS = 5
# Allocations less frees in one interval. Taps at settled tables stay under this.
FLAT_OBJECTS = 2000
# Growth that was not garbage, as when new tables fill their journals, is let be for this long.
GROWTH_SECONDS = 1
FULL_SECONDS = 300
FULL_GROWTH = 1.05
# A screen and its share of its table are about 550. Growth that new connections explain is no sign
# of garbage, and with thousands of them a full collection stops every table for over a second.
BLOCKS_A_CONNECTION = 700
# Just after a reply has left, nobody is waiting: a fixed timer would fall in the middle of a tap.
AFTER_REPLY_SECONDS = 0.001


class Collector:
    def __init__(self) -> None:
        gc.freeze()
        gc.enable()
        self._due = self._found_garbage = False
        self._last = self._last_scan = self._last_full = time.monotonic()
        self._blocks, self._connections = sys.getallocatedblocks(), Transport.connections

    def collect_soon(self) -> None:
        """Call on any reply. It sets one timer at most, so an idle server sets none."""
        if not self._due and (now := time.monotonic()) - self._last >= YOUNG_SECONDS:
            self._due = True
            asyncio.get_running_loop().call_later(AFTER_REPLY_SECONDS, self.collect, now)

    def collect(self, now: float) -> None:
        self._due, self._last = False, now
        wait = GROWTH_SECONDS if gc.get_count()[0] > FLAT_OBJECTS else SAMPLE_SECONDS
        if self._found_garbage or now - self._last_scan >= wait:
            self._last_scan, self._found_garbage = now, gc.collect(1) > 0
        if now - self._last_full >= FULL_SECONDS:
            self._last_full = now
            self._collect_all_if_grown()
        gc.freeze()

    def _collect_all_if_grown(self) -> None:
        explained = max(0, Transport.connections - self._connections) * BLOCKS_A_CONNECTION
        if sys.getallocatedblocks() > self._blocks * FULL_GROWTH + explained:
            gc.unfreeze()
            gc.collect()
            self._blocks, self._connections = sys.getallocatedblocks(), Transport.connections
