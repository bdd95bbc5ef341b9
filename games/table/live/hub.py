"""This process's rooms, and the queue that takes their taps through the gate."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from typing import Any

from games.engine.refusal import Question
from games.models import Table
from games.table.commit import broadcast, gate, loading
from games.table.commit.lateness import TooLate
from games.table.commit.snapshot import Snapshot
from games.table.commit.taps import Receipt, Tap
from games.table.live import threads
from games.table.live.connection import GONE, Watcher
from games.table.live.live_table import Room

log = logging.getLogger(__name__)

# Taps that arrive during one commit share the next, and so share its wait for the disk.
BATCH = 64


class Hub:
    def __init__(self) -> None:
        self.name = secrets.token_hex(6)
        self.rooms: dict[int, Room] = {}
        self._queue: list[tuple[Watcher, Tap]] = []
        self._writing = False
        self._tasks: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def current(self, table_id: int) -> Snapshot:
        """The table as it is now, without reading it again if a room has it. Not for the loop."""
        room = self.rooms.get(table_id)
        return loading.current(table_id, room.snapshot if room else None)

    def online(self, table_id: int) -> frozenset[int]:
        room = self.rooms.get(table_id)
        return room.online if room else frozenset()

    async def enter(self, snapshot: Snapshot, watcher: Watcher) -> Room:
        room = self.rooms.get(snapshot.table.id)
        if room is None:
            room = self.rooms[snapshot.table.id] = Room(snapshot)
        room.watchers.append(watcher)
        newer = room.adopt(snapshot)
        await (room.push() if room.recount() or newer else room.show(watcher))
        await self.report([room], ask=len(room.watchers) == 1)
        return room

    async def leave(self, room: Room, watcher: Watcher) -> None:
        watcher.closed = True
        room.watchers.remove(watcher)
        if not room.watchers:
            del self.rooms[room.snapshot.table.id]
        elif room.recount():
            await room.push()
        await self.report([room])

    async def report(self, rooms: list[Room], *, ask: bool = False) -> None:
        """Tell the other processes who is connected here, and perhaps ask for the same."""
        tables = [(room.snapshot.table.id, room.seats_here()) for room in rooms]
        await broadcast.publish(
            {"type": "presence", "origin": self.name, "tables": tables, "ask": ask}
        )

    async def catch_up(self, table_id: int, revision: int | None) -> None:
        """Follow a change made elsewhere. No revision means that the table is gone."""
        room = self.rooms.get(table_id)
        if room is None or (revision is not None and revision <= room.snapshot.revision):
            return
        try:
            if room.adopt(await threads.read(self.current, table_id)):
                await room.push()
        except Table.DoesNotExist:
            for watcher in tuple(room.watchers):
                await watcher.close(GONE)

    def submit(self, watcher: Watcher, tap: Tap) -> None:
        self._queue.append((watcher, tap))
        if not self._writing:
            self._writing = True
            self.spawn(self._write())

    async def _write(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[:BATCH], self._queue[BATCH:]
                await self._pass(batch)
        finally:
            self._writing = False

    async def _pass(self, batch: list[tuple[Watcher, Tap]]) -> None:
        taps = [tap for _, tap in batch]
        known = {t.table: self.rooms[t.table].snapshot for t in taps if t.table in self.rooms}
        try:
            receipts = await threads.write(gate.commit, taps, known)
        except Exception as error:
            log.error("Taps could not be stored: %r", error)
            for watcher, tap in batch:
                watcher.answers.append({"id": tap.id, "retry": True})
                await watcher.send({})
            return
        revisions: dict[int, int] = {}
        moved: dict[int, Room] = {}
        for (watcher, tap), receipt in zip(batch, receipts, strict=True):
            watcher.answers.append(_answer(tap, receipt))
            room = self.rooms.get(tap.table)
            if receipt.snapshot is None:
                continue
            if room is None or room.elsewhere:
                revisions[tap.table] = receipt.snapshot.revision
            if room and room.adopt(receipt.snapshot):
                moved[tap.table] = room
        if revisions:
            self.spawn(broadcast.of_revisions(revisions, self.name))
        for room in moved.values():
            await room.push()
        for watcher, _ in batch:
            if watcher.answers and not watcher.fetching:
                await watcher.send({})


def _answer(tap: Tap, receipt: Receipt) -> dict[str, Any]:
    if need := receipt.need:
        wanted = {"count": need.count, "sides": need.sides, "purpose": need.purpose}
        return {"id": tap.id, "need": wanted}
    refusal = receipt.refusal
    if refusal is None:
        return {"id": tap.id, "idle": True} if receipt.idle else {"id": tap.id}
    answer: dict[str, Any] = {"id": tap.id, "refused": str(refusal)}
    if isinstance(refusal, Question):
        answer["ask"] = {"yes": refusal.yes, "args": refusal.arguments}
    elif isinstance(refusal, TooLate):
        answer["late"] = True
    return answer


HUB = Hub()
