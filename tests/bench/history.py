"""A guild's routine pages and actions with 64 adventures behind it, and with ten times that.

In its long form, `everything` first times all the pages and commands that there are.
"""

import asyncio
import http.client
import statistics
import threading
import time
from collections import defaultdict
from contextlib import suppress
from subprocess import DEVNULL

import psutil

from games.table.actions.script import Script
from guild import demo as steps
from guild.models import Posting
from tests.bench import load, seeding
from tests.bench.everything import alike, report
from tests.bench.everything.finding import seeded_dice
from tests.bench.plays import guild
from tests.bench.tables import Ours

# Adventures and entries. With five GMs and a death on every third job, 649 ends as 64 does.
SIZES = ((64, 20_000), (649, 200_000))
PAGES = (*guild.PAGES, "journal/", "journal/?before=5000", "dice/", "data/", "card/")
DOWNLOADS = ("ledger.csv", "chronicle/whole/", "data/copy.json")


class OverSockets(Script):
    """Carries on a script through the server, with seven screens open, timing each command."""

    def __init__(self, script, server, loop):
        vars(self).update(vars(script))
        self.loop, self.times = loop, defaultdict(list)
        self.screens = Ours(script.snapshot)
        loop.run_until_complete(load.connect([self.screens], [server.port]))

    def tap(self, sender, op, /, *, acting_for=None, **args):
        seat = self.seat(acting_for) if acting_for else None
        self.times[op].append(
            self.loop.run_until_complete(self.screens.ask(sender, op, args, seat))
        )
        return self.snapshot.revision


class Reader:
    """The GM's browser, asking for pages over one connection."""

    def __init__(self, script, server):
        table = script.snapshot.table
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.base, self.times = f"/t/{table.slug}/", defaultdict(list)
        cookie = f"seat-{table.slug}={table.keys[table.party.chair]}"
        self.headers = {"Cookie": cookie, "Accept-Encoding": "gzip"}

    def get(self, page):
        started = time.perf_counter()
        self.connection.request("GET", self.base + page, headers=self.headers)
        response = self.connection.getresponse()
        response.read()
        assert response.status == 200, (page, response.status)
        self.times[page or "table"].append((time.perf_counter() - started) * 1000)


def _adventure_and_downtime(table, number):
    steps.past_job(table, f"Timed {number}", 12, ("A casket", 5000), "Mind the step.")
    steps.downtime(table)
    giver, taker, *_ = sorted(
        steps.guild_at(table).living(table.snapshot.table.party),
        key=lambda each: -steps.guild_at(table).tokens(each.number),
    )
    name, own = steps.player(table, giver.seat), {"character": giver.number}
    gift = table.tap(name, "hq.gift", **own, to=taker.number, amount=1)
    table.tap(name, "hq.reverse", posting=Posting.objects.order_by("pk").last().number)
    table.tap(name, "hq.basket", **own, item="torch", count=1)
    table.tap(name, "hq.buy", **own)
    table.tap(name, "guild.name", **own, name=f"Veteran {gift}")
    steps.train(table)


def _peak_mb(pid, work):
    """Seconds taken, and the most memory that a process held meanwhile."""
    process, readings, finished = psutil.Process(pid), [], threading.Event()

    def watch():
        with suppress(psutil.NoSuchProcess):
            while not readings or not finished.wait(0.01):
                readings.append(process.memory_info().rss)

    watcher, started = threading.Thread(target=watch), time.perf_counter()
    watcher.start()
    work()
    seconds = time.perf_counter() - started
    finished.set()
    watcher.join()
    return {"s": round(seconds, 2), "mb": round(max(readings) / 2**20)}


def _command(server, *arguments):
    process = psutil.Popen([*server.command, *map(str, arguments)], env=server.env, stdout=DEVNULL)
    cost = _peak_mb(process.pid, process.wait)
    assert process.returncode == 0, arguments
    return cost


def _whole_history(server, script, reader):
    file = server.folder / "table.json"
    costs = {page: _peak_mb(server.process.pid, lambda p=page: reader.get(p)) for page in DOWNLOADS}
    costs["export"] = _command(server, "export", script.snapshot.table.code, file)
    costs["import"] = _command(server, "import", file)
    return costs | {"file_mb": round(file.stat().st_size / 2**20, 1)}


def _medians(timers):
    names = [name for name in timers[0].times if all(len(t.times[name]) >= 3 for t in timers)]
    return {name: [round(statistics.median(t.times[name]), 1) for t in timers] for name in names}


def growth(running, short):
    """The two guilds take turns at everything, so that both meet the same machine."""
    (server,), loop = running, asyncio.new_event_loop()
    with seeded_dice("history"):
        guilds = [(guild.build(adventures), entries) for adventures, entries in SIZES]
    scripts = [script for script, _ in guilds]
    alike.make_like(scripts[1], scripts[0])
    for script, entries in guilds:
        seeding.lengthen_journal(script.snapshot.table.id, entries)
    # Here, and not in a part of its own, because building the guilds takes longest.
    found = {} if short else report.timed(server, guilds)
    players = [OverSockets(script, server, loop) for script in scripts]
    for number in range(7 if short else 25):
        for player in players:
            _adventure_and_downtime(player, number)
    readers = [Reader(script, server) for script in scripts]
    for _ in range(15 if short else 61):
        for page in PAGES:
            for reader in readers:
                reader.get(page)
        loop.run_until_complete(asyncio.sleep(0))
    pages, actions = _medians(readers), _medians(players)
    everything = [*pages.values(), *actions.values()]
    found |= {
        "page_ms": pages,
        "action_ms": actions,
        "worst_median_ms": max(small for small, _ in everything),
        "worst_growth": round(max(large / small for small, large in everything), 2),
    }
    if not short:
        found["whole_history"] = [
            _whole_history(server, script, reader)
            for script, reader in zip(scripts, readers, strict=True)
        ]
    return found
