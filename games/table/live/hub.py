"""This process's live tables, and the queue that takes their taps through the gate."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from typing import Any

from games.engine.refusal import NeedsConfirmation
from games.models import Table
from games.table.commit import broadcast, gate, loading
from games.table.commit.lateness import TooLate
from games.table.commit.snapshot import Snapshot
from games.table.commit.taps import Tap, TapResult
from games.table.live import threads
from games.table.live.connection import GONE, Connection
from games.table.live.live_table import LiveTable, push
from games.table.live.presence import Presence

log = logging.getLogger(__name__)

# Group commit: taps that arrive during one commit share the next, and its wait for the disk.
BATCH = 64
# The turns of the event loop that it takes a tap to get from its socket to the queue.
TURNS_TO_QUEUE = 3


class Hub:
    def __init__(self) -> None:
        self.name = secrets.token_hex(6)
        self.live_tables: dict[int, LiveTable] = {}
        self.presence = Presence(self.name, self.live_tables)
        # Set once it has subscribed to the channel layer.
        self.listening = asyncio.Event()
        self._queue: list[tuple[Connection, Tap]] = []
        self._writing = False
        self._tasks: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def current(self, table_id: int) -> Snapshot:
        """The table as it is now, reusing a live snapshot. It blocks, so call it on a thread."""
        live_table = self.live_tables.get(table_id)
        return loading.current(table_id, live_table.snapshot if live_table else None)

    def online(self, table_id: int) -> frozenset[int]:
        live_table = self.live_tables.get(table_id)
        return live_table.online if live_table else frozenset()

    async def enter(self, snapshot: Snapshot, connection: Connection) -> LiveTable:
        live_table = self.live_tables.get(snapshot.table.id)
        if live_table is None:
            live_table = self.live_tables[snapshot.table.id] = LiveTable(snapshot)
        live_table.connections.append(connection)
        self.presence.report(snapshot.table.id)
        newer = live_table.adopt(snapshot)
        await (live_table.push() if live_table.recount() or newer else live_table.show(connection))
        return live_table

    async def leave(self, live_table: LiveTable, connection: Connection) -> None:
        connection.closed = True
        live_table.connections.remove(connection)
        self.presence.report(live_table.snapshot.table.id)
        if not live_table.connections:
            del self.live_tables[live_table.snapshot.table.id]
        elif live_table.recount():
            await live_table.push()

    async def catch_up(self, table_id: int, revision: int | None) -> None:
        """Follow a change made elsewhere. No revision means that the table is gone."""
        live_table = self.live_tables.get(table_id)
        if live_table is None or (
            revision is not None and revision <= live_table.snapshot.revision
        ):
            return
        try:
            if live_table.adopt(await threads.read(self.current, table_id)):
                await live_table.push()
        except Table.DoesNotExist:
            for connection in tuple(live_table.connections):
                await connection.close(GONE)

    def submit(self, connection: Connection, tap: Tap) -> None:
        self._queue.append((connection, tap))
        if not self._writing:
            self._writing = True
            self.spawn(self._write())

    async def _write(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[:BATCH], self._queue[BATCH:]
                await self._commit(batch)
                # Taps that came while screens were drawn are unread, and would miss this commit.
                for _ in range(TURNS_TO_QUEUE):
                    await asyncio.sleep(0)
        finally:
            self._writing = False

    async def _commit(self, batch: list[tuple[Connection, Tap]]) -> None:
        taps = [tap for _, tap in batch]
        known = {
            t.table: self.live_tables[t.table].snapshot for t in taps if t.table in self.live_tables
        }
        try:
            results = await threads.write(gate.commit, taps, known)
        except Exception as error:
            log.error("Taps could not be stored: %r", error)
            for connection, tap in batch:
                connection.answers.append({"id": tap.id, "retry": True})
                await connection.send({})
            return
        revisions: dict[int, int] = {}
        moved: dict[int, LiveTable] = {}
        for (connection, tap), result in zip(batch, results, strict=True):
            connection.answers.append(_answer(tap, result))
            live_table = self.live_tables.get(tap.table)
            if result.snapshot is None:
                continue
            if live_table is None or live_table.elsewhere:
                revisions[tap.table] = result.snapshot.revision
            if live_table and live_table.adopt(result.snapshot):
                moved[tap.table] = live_table
        if revisions:
            self.spawn(broadcast.publish_revisions(revisions, self.name))
        await push(moved.values())
        for connection, _ in batch:
            if connection.answers and not connection.fetching:
                await connection.send({})


def _answer(tap: Tap, result: TapResult) -> dict[str, Any]:
    if need := result.need:
        wanted = {"count": need.count, "sides": need.sides, "purpose": need.purpose}
        return {"id": tap.id, "need": wanted}
    refusal = result.refusal
    if refusal is None:
        return {"id": tap.id, "idle": True} if result.idle else {"id": tap.id}
    answer: dict[str, Any] = {"id": tap.id, "refused": str(refusal)}
    if isinstance(refusal, NeedsConfirmation):
        answer["ask"] = {"yes": refusal.yes, "args": refusal.arguments}
    elif isinstance(refusal, TooLate):
        answer["late"] = True
    return answer


HUB = Hub()
