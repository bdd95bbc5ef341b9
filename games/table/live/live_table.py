"""One table's connected screens in this process."""

import asyncio
import logging
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from django.conf import settings

from games import limits
from games.engine.refusal import Refusal
from games.engine.regions import Stack
from games.table.commit import applying, gate, taps
from games.table.commit.snapshot import Snapshot
from games.table.live import threads
from games.table.live.connection import GONE, Connection
from games.table.screens.page_request import panel_ids
from games.table.screens.renderer import ScreenRenderer

log = logging.getLogger(__name__)

# Stands for the shared screen where sockets are counted by seat.
SCREEN_SEAT = 0

# A screen, the revision that it is to show, and its drawing.
Drawn = tuple[Connection, int, Stack]


class LiveTable:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.connections: list[Connection] = []
        # For each other process: when it last reported, and the seat of each of its sockets.
        self.elsewhere: dict[str, tuple[float, list[int]]] = {}
        self.online: frozenset[int] = frozenset()
        self._renderer = ScreenRenderer()
        # By seat: how many taps it has left, and when that was worked out.
        self._tap_buckets: dict[int, tuple[float, float]] = {}
        self._fetches: set[asyncio.Task[None]] = set()
        # However many screens it has, a table leaves the other reading threads to other tables.
        self._one_reader = asyncio.Lock()

    def adopt(self, snapshot: Snapshot) -> bool:
        """Move on to a snapshot, unless a later one got here first."""
        newer = snapshot.revision > self.snapshot.revision
        if newer:
            self.snapshot = snapshot
        return newer

    def seats_here(self) -> list[int]:
        return [connection.viewer.reader or SCREEN_SEAT for connection in self.connections]

    def seats_anywhere(self) -> list[int]:
        return self.seats_here() + [seat for _, seats in self.elsewhere.values() for seat in seats]

    def recount(self) -> bool:
        """Work out who is connected, and say whether that changed."""
        online = frozenset(self.seats_anywhere()) - {SCREEN_SEAT}
        changed = online != self.online
        if changed:
            self.online = online
        return changed

    def spend_tap(self, seat: int) -> bool:
        """Take one tap from a seat's token bucket. The processes that serve it split the rate."""
        processes = 1 + sum(seat in seats for _, seats in self.elsewhere.values())
        rate, now = settings.TAPS_PER_SECOND / processes, time.monotonic()
        most = rate * limits.TAP_BURST_SECONDS
        left, since = self._tap_buckets.get(seat, (most, now))
        left = min(most, left + (now - since) * rate)
        self._tap_buckets[seat] = (left - 1 if left >= 1 else left, now)
        return bool(left >= 1)

    async def prepare(self, tap: taps.Tap) -> None:
        """On a reading thread, so that other tables' taps are written meanwhile."""
        # The gate meets the same fault or outage, and reports it.
        with suppress(Exception):
            async with self._one_reader:
                await threads.read(applying.prepare, self.snapshot, tap)

    async def push(self) -> None:
        await push([self])

    async def watch_panels(self, connection: Connection, given: object) -> None:
        """Keep these panels up to date on one screen, in place of those that it had open."""
        panels = panel_ids(given)
        if panels is None:
            raise Refusal(taps.UNREADABLE)
        last_sent = connection.last_sent
        connection.page_request = connection.page_request._replace(panels=panels)
        await self.show(connection)
        # A browser that hears nothing in reply takes its socket for dead.
        if connection.last_sent == last_sent:
            await connection.send({"rev": self.snapshot.revision})

    async def show(self, connection: Connection) -> None:
        await _deliver(self.draw([connection]), [connection])

    def draw(self, connections: Iterable[Connection]) -> list[Drawn]:
        """Those of these screens that can be drawn at once. The others are fetched for."""
        snapshot, drawn = self.snapshot, []
        for connection in connections:
            if connection.closed:
                continue
            if connection.authorised_by is not snapshot.table and not self._authorise(connection):
                continue
            page_request = connection.page_request
            if not page_request.fetches:
                found = page_request.fetch(snapshot, connection.viewer)
                drawn += self._draw(connection, snapshot, found)
            elif not connection.fetching:
                connection.fetching = True
                task = asyncio.create_task(self._fetch_and_send(connection))
                self._fetches.add(task)
                task.add_done_callback(self._fetches.discard)
        return drawn

    def _authorise(self, connection: Connection) -> bool:
        """A screen's right to look is checked at every change of seats."""
        viewer = connection.page_request.viewer(self.snapshot)
        if viewer is None:
            connection.queue({"rev": self.snapshot.revision})
            connection.queue_close(GONE)
            return False
        connection.viewer, connection.authorised_by = viewer, self.snapshot.table
        return True

    async def _fetch_and_send(self, connection: Connection) -> None:
        snapshot, viewer = self.snapshot, connection.viewer
        try:
            async with self._one_reader:
                found = await threads.read(connection.page_request.fetch, snapshot, viewer)
        except gate.UNAVAILABLE:
            # The browser reconnects, and so tries again.
            await connection.close(1000)
            return
        except Exception:
            log.exception("A page could not be read")
            await connection.close(1000)
            return
        finally:
            connection.fetching = False
        if connection.viewer == viewer:
            await _deliver(self._draw(connection, snapshot, found), [connection])
        if self.snapshot is not snapshot:
            await self.show(connection)

    def _draw(self, connection: Connection, snapshot: Snapshot, found: Any) -> list[Drawn]:
        try:
            drawing = self._renderer.draw(
                snapshot, connection.page_request, connection.viewer, self.online, found
            )
        except Exception:
            _give_up_on(connection)
            return []
        return [(connection, snapshot.revision, drawing)]


async def push(live_tables: Collection[LiveTable]) -> None:
    """Bring all their screens up to date.

    Each stage is done for every screen before the next begins, while its code is in the
    processor's caches.
    """
    drawn = [each for table in live_tables for each in table.draw(table.connections)]
    await _deliver(drawn, [each for table in live_tables for each in table.connections])


async def _deliver(drawn: list[Drawn], connections: list[Connection]) -> None:
    """Nothing is awaited until every frame is queued, so a screen's patches stay in order."""
    patched = []
    for connection, revision, drawing in drawn:
        try:
            patched.append((connection, revision, connection.patcher.patch(drawing)))
        except Exception:
            _give_up_on(connection)
    for connection, revision, patch in patched:
        if patch is not None or connection.answers:
            connection.queue({"rev": revision, "patch": patch or []})
    for connection in connections:
        await connection.flush()


def _give_up_on(connection: Connection) -> None:
    """One screen that cannot be drawn must not keep the others waiting."""
    log.exception("A screen could not be drawn")
    connection.queue_close(1000)
