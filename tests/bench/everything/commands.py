"""Time each command in this process: the gate, and then seven screens drawn and patched."""

import gc
import re
import sys
import time
from collections import defaultdict
from contextlib import contextmanager

from games.table.commit import loading
from games.table.screens.patcher import INFLATES, Patcher
from games.table.screens.renderer import ScreenRenderer
from tests.bench.everything.finding import Finder, Screen, rolled_back, seeded_dice, send
from tests.bench.tables import SOCKETS

_OF_A_TABLE = re.compile(r"(games|guild)\..*\.(screens|selectors)\.")


def _forget():
    """Empty the bounded caches, or a repeated tap would find its sheets and screens ready."""
    for name, module in tuple(sys.modules.items()):
        for each in vars(module).values() if _OF_A_TABLE.match(name) else ():
            own = hasattr(type(each), "cache_info") and each.__module__ == name
            if own and each.cache_info().maxsize:
                each.cache_clear()


@contextmanager
def _uncollected():
    """A server collects garbage between taps, and never in one."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class _Room:
    """The sender has open the page and the panel of their control. The rest are at the table."""

    def __init__(self, times):
        self.times, self.renderer = times, ScreenRenderer()
        self.patchers = [Patcher({INFLATES: ""}) for _ in range(SOCKETS)]

    def _push(self, snapshot, screens):
        for patcher, screen in zip(self.patchers, screens, strict=True):
            if drawing := screen.draw(self.renderer, snapshot):
                patcher.patch(drawing)

    def play(self, snapshot, steps):
        seats = [*snapshot.table.party.seated, *[None] * SOCKETS][:SOCKETS]
        for own, message, then in steps:
            screens = [own if seat == own.seat else Screen(seat) for seat in seats]
            self._push(snapshot, screens)
            with rolled_back(), seeded_dice(message["op"]):
                started = time.thread_time()
                after = send(snapshot, own.seat, message).snapshot
                self._push(after, screens)
                self.times[message["op"]].append((time.thread_time() - started) * 1000)
                assert after.revision > snapshot.revision, message
                self.play(after, then)


def timed(table, situations, repeats, finder=None):
    """Each run's milliseconds of CPU, for each command that the situations make possible."""
    table_id, times, finder = table.snapshot.table.id, defaultdict(list), finder or Finder()
    with rolled_back(), seeded_dice("situations"):
        for by_script in situations(table):
            steps = finder.steps(loading.current(table_id), by_script)
            for _ in range(repeats if steps else 0):
                _forget()
                with _uncollected():
                    _Room(times).play(loading.current(table_id), steps)
    return dict(times)
