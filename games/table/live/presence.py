"""Who is connected to this process's tables through other processes.

A process subscribes to each of its live tables, and reports its own sockets there. So it hears
nothing of a table that it does not share, and says little about one.
"""

import asyncio
import time
from collections.abc import Mapping
from typing import Any

from django.conf import settings

from games.table.commit import broadcast
from games.table.live.live_table import LiveTable

# A process that has not reported for this long is taken to have died with its sockets.
SILENCE_SECONDS = 10
# A table that seems to be in no other process is reported for a few beats, as a message may be
# lost, and then only now and then.
FIRST_BEATS = 3
LATER_BEATS = 24
RETRY_SECONDS = 1


class Presence:
    def __init__(self, process: str, live_tables: Mapping[int, LiveTable]) -> None:
        self._process = process
        self._live_tables = live_tables
        # The ids of the tables to report, as an ordered set.
        self._due: dict[int, None] = {}
        self._work = asyncio.Event()
        self._beats_alone: dict[int, int] = {}
        self._started = time.monotonic()
        self._held_since: dict[int, float] = {}

    def report(self, table_id: int) -> None:
        """Have the other processes told who is connected here. No screen waits for that."""
        if settings.REDIS_URL:
            self._held_since.setdefault(table_id, time.monotonic())
            self._due[table_id] = None
            self._work.set()

    def beat(self, live_table: LiveTable) -> None:
        """Forget the processes that have gone silent, and report the table if it is time to."""
        if not settings.REDIS_URL:
            return
        table_id, cutoff = live_table.snapshot.table.id, time.monotonic() - SILENCE_SECONDS
        beats = 0 if live_table.elsewhere else self._beats_alone.get(table_id, 0)
        self._beats_alone[table_id] = beats + 1
        if beats < FIRST_BEATS or beats % LATER_BEATS == 0:
            self.report(table_id)
        live_table.elsewhere = {
            name: said for name, said in live_table.elsewhere.items() if said[0] > cutoff
        }

    def hear(self, live_table: LiveTable, report: Mapping[str, Any]) -> None:
        """Take another process's report, and answer it if either did not know of the other."""
        known = live_table.elsewhere.pop(report["origin"], None)
        if report["seats"]:
            live_table.elsewhere[report["origin"]] = time.monotonic(), report["seats"]
            if not (known and self._process in report["knows"]):
                self.report(live_table.snapshot.table.id)

    def gives_way(self, report: Mapping[str, Any]) -> bool:
        """Whether a table's screens should reconnect, so that the proxy can bring them together.

        They should if the other process has started since they came here, as one does after a
        crash. That is once for each start, so a proxy that splits tables anyway causes no loop.
        """
        table_id, now = report["table"], time.monotonic()
        if report["seats"] and now - self._held_since.get(table_id, now) > report["uptime"]:
            self._held_since[table_id] = now
            return True
        return False

    async def keep_reporting(self, channel: str) -> None:
        while await self._work.wait():
            self._work.clear()
            while self._due:
                table_id = next(iter(self._due))
                del self._due[table_id]
                if not await self._send(table_id, channel):
                    self._due[table_id] = None
                    # Any table may have been joined elsewhere during the outage.
                    self._beats_alone.clear()
                    await asyncio.sleep(RETRY_SECONDS)

    async def _send(self, table_id: int, channel: str) -> bool:
        group = broadcast.table_group(table_id)
        if table_id in self._live_tables:
            done = await broadcast.subscribe(group, channel)
        else:
            self._beats_alone.pop(table_id, None)
            self._held_since.pop(table_id, None)
            done = await broadcast.unsubscribe(group, channel)
        return done and await broadcast.publish(group, self._message(table_id))

    def _message(self, table_id: int) -> dict[str, Any]:
        live_table = self._live_tables.get(table_id)
        return {
            "type": "presence",
            "origin": self._process,
            "uptime": time.monotonic() - self._started,
            "table": table_id,
            "seats": live_table.seats_here() if live_table else [],
            "knows": list(live_table.elsewhere) if live_table else [],
            # Taps are not announced until another process is known to share the table.
            "revision": live_table.snapshot.revision if live_table else 0,
        }
