"""What a tap costs with several workers, against one, on the same PostgreSQL and Redis."""

import os
import statistics
import time
from collections import defaultdict

from tests.bench import live, load, seeding, stage
from tests.support.server import Server

TURN_SECONDS = 2


async def turn(tables, workers):
    """Milliseconds of CPU a tap, in all the workers and in each service; and taps a commit."""
    services = workers[0].services

    def used():
        found = {n: stage.family_cpu_seconds(each.process.pid) for n, each in services.items()}
        return {"workers": stage.cpu_seconds(*(each.process.pid for each in workers))} | found

    def commits():
        return services["postgresql"].ask("SELECT txid_snapshot_xmax(txid_current_snapshot())")

    committed, before, started = commits(), used(), time.perf_counter()
    rate = await load.saturate(tables, TURN_SECONDS)
    taps = rate * (time.perf_counter() - started)
    costs = {f"{name}_ms": (now - before[name]) / taps * 1000 for name, now in used().items()}
    return costs | {"taps_per_commit": taps / (commits() - committed)}


async def take_turns(sides, turns):
    """Turn about, so that all meet the same machine. The first turn is to warm up."""
    costs = defaultdict(list)
    for _ in range(1 + turns):
        for side, (tables, workers) in sides.items():
            costs[side].append(await turn(tables, workers))
    return {side: each[1:] for side, each in costs.items()}


def summary(turns, base):
    pairs = zip(turns, base, strict=True)
    ratios = [ours["workers_ms"] / theirs["workers_ms"] for ours, theirs in pairs]
    medians = {name: round(statistics.median(each[name] for each in turns), 2) for name in turns[0]}
    spread = [round(min(ratios), 2), round(max(ratios), 2)]
    return medians | {"ratio": round(statistics.median(ratios), 2), "ratio_range": spread}


def against_one_worker(running, short):
    """One worker has the load of `saturation`. The others share that load, and then have it each.

    Sharing it makes their batches smaller, so each tap bears more of a commit.
    """
    first, tables = running[0], seeding.tables(live.MIXED, 2 * live.CONNECTED)
    few, many = tables[: live.CONNECTED], tables[live.CONNECTED :]

    async def play(alone):
        await load.connect(few, [alone[0].port])
        await load.connect(many, [first.port])
        sides = {
            "one_worker": (few[: live.FLAT_OUT], alone),
            "sharing_its_load": (many[: live.FLAT_OUT], running),
            "with_its_load_each": (many[: live.FLAT_OUT * len(running)], running),
        }
        return await take_turns(sides, 7 if short else 11)

    with (
        Server(first.server.folder, dict(os.environ)) as single,
        stage.behind_nginx([single], first.services) as alone,
    ):
        stage.pin(single.process.pid, 0)
        costs = live.run(play(alone))
    found = {side: summary(turns, costs["one_worker"]) for side, turns in costs.items()}
    return {"cpu_per_tap": found, "cpu_ratio_to_one_worker": found["sharing_its_load"]["ratio"]}
