"""Collect cyclic garbage by the clock.

Python collects once allocations outrun frees. A busy server frees as fast as it allocates, so the
young generation grows unchecked, and then one collection stalls every table.
"""

import gc

from twisted.internet.task import LoopingCall

YOUNG_SECONDS = 0.1
FULL_SECONDS = 300


def collect_in_small_steps() -> None:
    # What was made at start-up lasts, so no collection need look at it.
    gc.freeze()
    gc.disable()
    LoopingCall(gc.collect, 1).start(YOUNG_SECONDS, now=False)
    LoopingCall(gc.collect).start(FULL_SECONDS, now=False)
