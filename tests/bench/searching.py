"""The reference's search, a key at a time; and what its first use costs another table's taps."""

import asyncio
import statistics
import time
from urllib.parse import quote

from guild import demo
from tests.bench.history import OverSockets, Reader
from tests.bench.neighbours import bystander

# Names, slips, and words that only descriptions have.
TYPED = ("goblin", "fireball", "magic misile", "young red dragon", "armor class", "sunlight fly")


def answers(running, short):
    (server,), script = running, demo.found()
    reader, link, worst = Reader(script, server), server.demo("ez").gm, {}
    reader.get("")
    with bystander(server, link, worst, "quiet"):
        time.sleep(2)
    with bystander(server, link, worst, "first search"):
        reader.get("reference/hits/")
    (first,) = reader.times["reference/hits/"]
    reader.times.clear()
    # With no screen open, each request would also read the whole table from the database.
    loop = asyncio.new_event_loop()
    players = OverSockets(script, server, loop)
    for text in TYPED * (2 if short else 8):
        for length in range(1, len(text) + 1):
            reader.get(f"reference/hits/?q={quote(text[:length])}")
    players.tap(demo.MEMBERS[0], "tools.roll", text="d20")
    times = [each for series in reader.times.values() for each in series]
    return {
        "search_p50_ms": round(statistics.median(times), 1),
        "search_p99_ms": round(statistics.quantiles(times, n=100)[-1], 1),
        "first_search_ms": round(first),
        "search_worst_tap_ms": {name: each["ms"] for name, each in worst.items()},
    }
