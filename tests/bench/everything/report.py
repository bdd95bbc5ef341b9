"""Everything on a small table and on the two large ones, against a real server."""

import asyncio
import gzip
import statistics
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from django.test import override_settings

from games.table.commit.registry import REGISTRY
from tests.bench import load
from tests.bench.everything.finding import seeded_dice
from tests.bench.everything.pages import ELSEWHERE, Answer, Crawl, every_page
from tests.bench.everything.tables import Tables, time_pages
from tests.bench.plays import guild as guild_play
from tests.bench.tables import Ours
from tests.support.server import HOST_NAME

# Commands are timed in turns, so that a busy moment on the machine is not taken for growth.
TURNS, COMMAND_REPEATS, PAGE_REPEATS, WORST = 2, 2, 5, 8
# `history` times the first, and the others are built in the same way.
WHOLE_TABLE = ("…/data/copy.json", "…/take-home/", "host/<slug>/export/")
_AS_A_PHONE = {"Host": HOST_NAME, "Accept-Encoding": "gzip"}


def _asking(connection):
    def ask(method, path, headers, body):
        started = time.perf_counter()
        connection.request(method, path, body, headers | _AS_A_PHONE)
        response = connection.getresponse()
        content, ms = response.read(), (time.perf_counter() - started) * 1000
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Answer(response.status, response.headers, content, ms)

    return ask


def _pages(server, sizes):
    loop = asyncio.new_event_loop()

    @contextmanager
    def screens_open(snapshot):
        with closing(Ours(snapshot)) as screens:
            loop.run_until_complete(load.connect([screens], [server.port]))
            yield
        loop.run_until_complete(asyncio.sleep(0))

    with (
        closing(loop),
        closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection,
    ):
        ask = _asking(connection)
        crawls = [Crawl(ask, WHOLE_TABLE * (each is sizes[-1])) for each in sizes]
        time_pages(sizes, crawls, screens_open, PAGE_REPEATS)
    return crawls


def _commands(sizes):
    runs = [defaultdict(list) for _ in sizes]
    for _ in range(TURNS):
        for own, tables in zip(runs, sizes, strict=True):
            for op, times in tables.time_commands(COMMAND_REPEATS).items():
                own[op] += times
    return runs


def _summary(runs):
    """Each list is for a small table, a large one, and one with ten times its history."""
    by_size = [{name: statistics.median(ms) for name, ms in each.items()} for each in runs]
    _, large, largest = by_size
    # Of the fastest runs: noise only adds, and the worst of hundreds of ratios would find it.
    growth = {name: min(runs[2][name]) / min(runs[1][name]) for name in large.keys() & largest}

    def worst(figures):
        names = sorted(figures, key=figures.get, reverse=True)[:WORST]
        return {name: [round(each.get(name, 0), 1) or None for each in by_size] for name in names}

    return {
        "timed": [len(each) for each in by_size],
        "median_ms": [round(statistics.median(each.values()), 1) for each in by_size],
        "over_10_ms": [sum(ms > 10 for ms in each.values()) for each in by_size],
        "over_20_ms": [sum(ms > 20 for ms in each.values()) for each in by_size],
        "slowest_ms": worst(large),
        "median_growth": round(statistics.median(growth.values()), 2),
        "worst_growth": round(max(growth.values()), 2),
        "most_grown_ms": worst(growth),
    }


@override_settings(ALLOWED_HOSTS=["*"])
def timed(server, guilds):
    """`guilds` has the two large ones, each with the length of its journal."""
    with seeded_dice("guild"):
        small = guild_play.build(1)
    sizes = [Tables(small, 0), *(Tables(*each) for each in guilds)]
    commands = _commands(sizes)
    crawls = _pages(server, sizes)
    untimed = {op for each in commands for op in REGISTRY.commands if op not in each}
    untimed |= every_page() - crawls[1].reached
    return {
        "every_command": _summary(commands),
        "every_page": _summary([each.times for each in crawls]),
        "download_ms": {
            name: [round(each.downloads.get(name, 0)) or None for each in crawls]
            for name in crawls[1].downloads
        },
        "untimed": {name: ELSEWHERE.get(name) for name in sorted(untimed)},
    }
