"""From the command to its first page."""

import statistics
import tempfile
import time

from tests.bench import stage
from tests.support.phone import fetch
from tests.support.server import Server


def _seconds(folder):
    started = time.perf_counter()
    with Server(folder) as server:
        assert fetch(server, "/").status == 200
        return time.perf_counter() - started


def start(running, short):
    stage.unpin()
    first, later = [], []
    for _ in range(3 if short else 7):
        with tempfile.TemporaryDirectory() as folder:
            first.append(_seconds(folder))
            later.append(_seconds(folder))
    return {
        "first_start_s": round(statistics.median(first), 2),
        "start_s": round(statistics.median(later), 2),
    }
