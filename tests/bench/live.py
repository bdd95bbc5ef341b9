"""Taps over sockets: one table, saturation beside the peer, many tables, and a soak."""

import asyncio
import statistics
import sys
import time
from contextlib import nullcontext

from tests.bench import load, peer, seeding, stage
from tests.bench.load import percentile
from tests.bench.tables import SOCKETS, Peers

MIXED = ("ez", "zero")
FLAT_OUT = 32
CONNECTED = 100
HELD_MS = 50


def run(work):
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


async def _latency(table, ports, taps):
    await load.connect([table], ports)
    await load.one_at_a_time(table, 100)
    table.bytes_heard = 0
    samples = await load.one_at_a_time(table, taps)
    table.close()
    return {"p50": percentile(samples, 0.5), "p99": percentile(samples, 0.99)}


async def _flat_out(tables, pids, seconds):
    cpu, started = stage.cpu_seconds(*pids), time.perf_counter()
    rate = await load.saturate(tables[:FLAT_OUT], seconds)
    taps = rate * (time.perf_counter() - started)
    return rate, (stage.cpu_seconds(*pids) - cpu) / taps * 1000


def one_table(running, short):
    ports = [each.port for each in running]
    tables = dict(
        zip(seeding.GAMES, seeding.tables(seeding.GAMES, len(seeding.GAMES)), strict=True)
    )
    taps = 300 if short else 1000
    found = {game: run(_latency(table, ports, taps)) for game, table in tables.items()}
    # The guild's game at the table is the job. Its paperwork has the budget of a page.
    worst = max(each["p99"] for name, each in found.items() if name != "guild")
    sent = {game: table.bytes_heard // taps for game, table in tables.items()}
    return {"one_table_ms": found, "one_table_p99_ms": worst, "bytes_per_tap": sent}


def saturation(running, short):
    """Ours and the peer take turns, so that both meet the same machine."""

    async def race(sides):
        rounds = {name: [] for name in sides}
        for tables, ports, pids in sides.values():
            await load.connect(tables, ports)
            await _flat_out(tables, pids, 2)
        for _ in range(3 if short else 7):
            for name, (tables, _, pids) in sides.items():
                rounds[name].append(await _flat_out(tables, pids, 3))
        found = {}
        for name, results in rounds.items():
            rates, costs = zip(*results, strict=True)
            found[f"{name}taps_per_second"] = round(statistics.median(rates))
            found[f"{name}taps_per_second_range"] = [round(min(rates)), round(max(rates))]
            found[f"{name}cpu_ms_per_tap"] = round(statistics.median(costs), 2)
        if "peer_" in sides:
            found["peer_one_table_ms"] = await _latency(Peers(), sides["peer_"][1], 300)
        return found

    other = peer.running() if peer.available() else nullcontext()
    with other as rival:
        ports, pids = [each.port for each in running], [each.process.pid for each in running]
        sides = {"": (seeding.tables(MIXED, CONNECTED), ports, pids)}
        if rival:
            sides["peer_"] = ([Peers() for _ in range(CONNECTED)], rival[:1], rival[1:])
        found = run(race(sides))
    ratio = round(found["taps_per_second"] / found["peer_taps_per_second"], 2) if rival else None
    return found | {"ratio_to_peer": ratio}


def many_tables(running, short):
    async def grow(tables, running):
        ports, found, connected, memory = [each.port for each in running], {}, 10, {}
        await load.connect(tables[:connected], ports)
        await load.saturate(tables[:connected], 3)
        baseline = stage.resident_kb(*running)

        def per_socket(size):
            return round((stage.resident_kb(*running) - baseline) / ((size - 10) * SOCKETS), 1)

        for size in sizes:
            await load.connect(tables[connected:size], ports)
            connected = size
            memory[size] = {"connected": per_socket(size)}
            await load.paced(tables[:size], 2)
            samples = await load.paced(tables[:size], 8 if short else 10)
            found[size] = {"p50": percentile(samples, 0.5), "p99": percentile(samples, 0.99)}
            memory[size]["played"] = per_socket(size)
            if found[size]["p99"] >= HELD_MS:
                break
        held = max((size for size, each in found.items() if each["p99"] < HELD_MS), default=0)
        return {"paced_ms": found, "tables_held": held, "kb_per_socket": memory}

    sizes = (200, 400, 600) if short else (400, 600, 800, 1000, 1250, 1500)
    return run(grow(seeding.tables(MIXED, sizes[-1]), running))


def soak(running, short):
    async def play(tables, server):
        await load.connect(tables, [server.port])
        # Until every journal is full and every cache has reached its size.
        await load.saturate(tables, 30)
        readings = []
        for _ in range(11):
            readings.append(round(stage.resident_kb(server) / 1024, 1))
            if len(readings) < 11:
                await load.paced(tables, 6 if short else 60)
        return {
            "soak_mb_each_minute": readings,
            "soak_growth_mb": round(readings[-1] - readings[0], 1),
        }

    tables = seeding.tables(MIXED, CONNECTED)
    # So that the day's backup comes at the start, as it does for any server that has tables.
    running[0].restart()
    stage.pin_beside(running[0].process.pid)
    return run(play(tables, running[0]))
