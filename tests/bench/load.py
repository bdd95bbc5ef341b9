"""The patterns of load. Each is bounded in time, and returns the latencies that it saw."""

import asyncio
import gc
import math
import random
import time

PACE_SECONDS = 2


def percentile(samples, share):
    return round(sorted(samples)[math.ceil(share * len(samples)) - 1], 2)


async def connect(tables, ports):
    waiting = list(tables)

    async def work():
        while waiting:
            await waiting.pop().connect(ports)

    await asyncio.gather(*(work() for _ in range(8)))
    # Or the driver's own collections, over thousands of sockets, would count as the server's.
    gc.freeze()
    await asyncio.sleep(0.5)


async def one_at_a_time(table, taps):
    samples = []
    for _ in range(taps):
        samples.append(await table.tap())
        await asyncio.sleep(0.008)
    return samples


async def saturate(tables, seconds):
    """Every table taps back to back. Returns taps a second."""
    started = time.perf_counter()

    async def flat_out(table):
        taps = 0
        while time.perf_counter() < started + seconds:
            await table.tap()
            taps += 1
        return taps

    return sum(await asyncio.gather(*map(flat_out, tables))) / (time.perf_counter() - started)


async def paced(tables, seconds):
    """Every table taps every two seconds. A tap that has to wait its turn counts the wait."""
    started, samples, rng = time.perf_counter(), [], random.Random(len(tables))

    async def steadily(table, due):
        while due < started + seconds:
            late = max(0, time.perf_counter() - due)
            await asyncio.sleep(due - time.perf_counter())
            samples.append(await table.tap() + late * 1000)
            due += PACE_SECONDS

    await asyncio.gather(*(steadily(t, started + rng.random() * PACE_SECONDS) for t in tables))
    return samples
