"""Taps at tables that are at their stated limits, with every seat and the shared screen open."""

import asyncio
import json
import secrets
import statistics
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from django.db import transaction

from tests.bench import full, live, load
from tests.bench.full.screens import open_at
from tests.bench.tables import PATIENCE, Table, _load_page

# A screen that a tap leaves alone is sent nothing, so only a silence shows that the last has come.
SILENCE = 0.03


class Full(Table):
    def __init__(self):
        super().__init__()
        self.answered, self.heard, self.largest = None, 0, 0

    async def connect(self, port, info, elsewhere):
        host = f"127.0.0.1:{port}"
        for screen in open_at(info, elsewhere):
            path, cookie = (
                f"{screen.base}{screen.page}?{screen.query}",
                f"seat-{info.slug}={screen.key}",
            )
            has = await asyncio.to_thread(_load_page, host, path, cookie)
            url = f"ws://{host}/ws{path}&has={has}&inflates"
            await self.open(url, Origin=f"http://{host}", Cookie=cookie)
        await self.settle()

    async def settle(self):
        while (wait := self.heard + SILENCE - time.perf_counter()) > 0:
            await asyncio.sleep(wait)

    async def time(self, sender, op, args):
        """Returns the milliseconds to the last frame, and the bytes of the largest."""
        message = {"id": secrets.token_hex(10), "op": op, "args": args}
        text, self.largest = json.dumps(message), 0
        self.answered = asyncio.get_running_loop().create_future()
        started = time.perf_counter()
        self.sockets[sender].send(text)
        answers = json.loads(await asyncio.wait_for(self.answered, PATIENCE))["answers"]
        assert answers == [{"id": message["id"]}], (op, answers)
        await self.settle()
        return (self.heard - started) * 1000, self.largest

    def hear(self, socket, frame):
        if b'"patch"' in frame[:40]:
            self.heard, self.largest = time.perf_counter(), max(self.largest, len(frame))
        if b'"echo"' in frame[-40:]:
            socket.send(json.dumps({"echo": json.loads(frame)["echo"]}))
        if not socket.ready.done():
            socket.ready.set_result(None)
        elif b'"answers"' in frame[-400:]:
            self.answered.set_result(frame)


async def _play(script, info, game, port, laps):
    """Returns each op's times and frames. The first lap compiles templates, and is left out."""
    places = {person.seat: at for at, person in enumerate(info.party.ring)}

    def following(taps):
        """On a thread, because the script reads the database."""
        name, op, args = next(taps, (None, None, None))
        return op and (places[script.seat(name)], op, args)

    table, samples, loop = Full(), defaultdict(list), asyncio.get_running_loop()
    await table.connect(port, info, game.ELSEWHERE)
    with ThreadPoolExecutor(1) as reader:
        for lap in range(1 + laps):
            taps = game.lap(script)
            while tap := await loop.run_in_executor(reader, following, taps):
                sample = await table.time(*tap)
                samples[tap[1]] += [sample] * bool(lap)
    table.close()
    return samples


def _summary(samples, routine):
    times, frames = zip(*(each for op in routine for each in samples[op]), strict=True)
    medians = {op: statistics.median(ms for ms, _ in each) for op, each in samples.items()}
    largest = {op: max(size for _, size in each) for op, each in samples.items()}
    slowest, heaviest = max(medians, key=medians.get), max(largest, key=largest.get)
    return {
        "routine": {
            "p50": load.percentile(times, 0.5),
            "p95": load.percentile(times, 0.95),
            "frame_bytes": max(frames),
        },
        "slowest": {"op": slowest, "p50": round(medians[slowest], 2)},
        "over_25_ms": sorted(op for op, median in medians.items() if median > 25),
        "largest": {"op": heaviest, "frame_bytes": largest[heaviest]},
    }


def every_game(running, short):
    found = {}
    for name in full.GAMES:
        game = full.game(name)
        with transaction.atomic():
            script = game.prepare(game.HOARDERS)
        playing = _play(script, script.snapshot.table, game, running[0].port, 1 if short else 2)
        found[name] = _summary(live.run(playing), game.ROUTINE)
    return {"at_limits": found}
