"""What a tap costs with several workers, against one, on the same PostgreSQL and Redis."""

import os
import statistics
import time
from collections import defaultdict

from tests.bench import live, load, seeding, stage
from tests.support.server import Server

TURN_SECONDS = 2


async def _turn(tables, workers):
    """Milliseconds of CPU a tap: all the workers' together, and each service's."""

    def used():
        services = workers[0].services.items()
        found = {name: stage.family_cpu_seconds(each.process.pid) for name, each in services}
        return found | {"workers": stage.cpu_seconds(*(each.process.pid for each in workers))}

    before, started = used(), time.perf_counter()
    rate = await load.saturate(tables[: live.FLAT_OUT], TURN_SECONDS)
    taps = rate * (time.perf_counter() - started)
    return {name: (seconds - before[name]) / taps * 1000 for name, seconds in used().items()}


async def _take_turns(sides, turns):
    """Turn about, so that both meet the same machine. The first turn is to warm up."""
    costs = defaultdict(list)
    for tables, workers in sides.values():
        await load.connect(tables, [workers[0].port])
    for _ in range(1 + turns):
        for side, (tables, workers) in sides.items():
            costs[side].append(await _turn(tables, workers))
    return {side: each[1:] for side, each in costs.items()}


def against_one_worker(running, short):
    """Each side has the load of `saturation`: as many tables, and as many of them tapping."""
    first, tables = running[0], seeding.tables(live.MIXED, 2 * live.CONNECTED)
    with (
        Server(first.server.folder, dict(os.environ)) as single,
        stage.behind_nginx([single], first.services) as alone,
    ):
        stage.pin(single.process.pid, 0)
        sides = {
            "one": (tables[: live.CONNECTED], alone),
            "several": (tables[live.CONNECTED :], running),
        }
        costs = live.run(_take_turns(sides, 9 if short else 15))
    pairs = zip(costs["one"], costs["several"], strict=True)
    ratios = [several["workers"] / one["workers"] for one, several in pairs]
    medians = {
        side: {name: round(statistics.median(turn[name] for turn in turns), 3) for name in turns[0]}
        for side, turns in costs.items()
    }
    return {
        "cpu_ratio_to_one_worker": round(statistics.median(ratios), 2),
        "cpu_ratio_to_one_worker_range": [round(min(ratios), 2), round(max(ratios), 2)],
        "cpu_ms_per_tap_with_one_worker": medians["one"],
        "cpu_ms_per_tap_with_all_workers": medians["several"],
    }
