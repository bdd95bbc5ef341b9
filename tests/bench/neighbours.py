"""The longest that one table's tap waits while the heaviest things are done at another."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games import limits
from games.models import Table
from games.table.actions import lifecycle
from games.table.commit import gate
from tests.bench import seeding, stage
from tests.bench.plays import guild
from tests.support.host import Host
from tests.support.phone import Phone, sign_in
from tests.support.server import CHECKOUT

PILE_OF_MARKS = "a" + "\u0301\u0316" * 31_000


@contextmanager
def bystander(server, link, worst, name):
    """In a process of its own, so that the driver's work is not counted against the server."""
    command = [sys.executable, "-m", "tests.bench.bystander", server.origin, *sign_in(server, link)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=CHECKOUT, text=True, **pipes) as process:
        process.stdout.readline()
        started = time.perf_counter()
        yield
        seconds = round(time.perf_counter() - started, 1)
        waited, _ = process.communicate()
        assert waited, f"the bystander failed during: {name}\n{server.log}"
        worst[name] = {"ms": int(waited), "s": seconds}


def _large_guild(short):
    """Nearly at the limit on a table's size, or a fifth of that."""
    table_id = guild.build(3 if short else 64).snapshot.table.id
    seeding.lengthen_journal(table_id, 5000)
    share = 0.2 if short else 0.95
    entries = 5000 * share * limits.TABLE_BYTES / Table.objects.get(pk=table_id).size
    seeding.lengthen_journal(table_id, int(entries))
    return Table.objects.get(pk=table_id)


def _expect(status, response):
    assert response.status == status, response.content[-2000:]
    return response.content


def _odd_text(server, link):
    with Phone(server, link, panels=()) as phone, suppress(ConnectionClosed):
        phone.tap("tools.note", text=PILE_OF_MARKS[:10_000])
        phone.socket.send(json.dumps({"op": "tools.note", "args": {"text": PILE_OF_MARKS}}))
        phone.settle()
    _expect(400, Host(server).form("/new/", kind="ez", name=PILE_OF_MARKS)())


def delays(running, short):
    (server,), worst = running, {}
    large, link, host = _large_guild(short), server.demo("ez").gm, Host(server)
    gm = f"/s/{large.seats.get(number=large.chair).key}"
    (base, cookie), file = sign_in(server, gm), server.folder / "table.json"

    def page(path):
        return lambda: _expect(200, host.slowly("GET", base + path, headers={"Cookie": cookie}))

    def export():
        file.write_bytes(_expect(200, host.slowly("GET", f"/host/{large.slug}/export/")))

    work = {
        "nothing": lambda: time.sleep(5),
        "first page": page(""),
        "first dice page": lambda: Phone(server, gm, "dice/", panels=()).socket.close(),
        "ledger.csv": page("ledger.csv"),
        "whole chronicle": page("chronicle/whole/"),
        "member's copy": page("data/copy.json"),
        "export": export,
        "import": lambda: _expect(302, host.form("/host/import/", file.read_bytes())()),
        "import command": lambda: server.run("import", file),
        "backup": lambda: _expect(302, host.form("/host/backup/")()),
        "combining marks": lambda: _odd_text(server, gm),
    }
    for name, job in work.items():
        with bystander(server, link, worst, name):
            job()

    # A server backs up and purges as soon as it has started.
    gate.submit_as_system(large.pk, lifecycle.Delete())
    doomed = Table.objects.filter(pk=large.pk)
    doomed.update(status_since=timezone.now() - lifecycle.GRACE - timedelta(days=1))
    server.restart()
    stage.pin_beside(server.process.pid)
    with bystander(server, link, worst, "daily backup and purge"):
        while doomed.exists():
            time.sleep(0.2)
    return {
        "large_table": {"mb": round(large.size / 2**20), "entries": large.revision},
        "neighbour_delays": worst,
        "worst_neighbour_ms": max(each["ms"] for each in worst.values()),
    }
