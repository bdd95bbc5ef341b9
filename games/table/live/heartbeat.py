"""The regular check of each live table against the database, which also shows screens life."""

import asyncio
import logging
import time
from functools import cache

from games.table.commit import gate, sql
from games.table.live import listening, threads
from games.table.live.hub import Hub

log = logging.getLogger(__name__)

BEAT_SECONDS = 2.5
# A screen that has been sent nothing for this long gets a frame at the next beat, to show life.
QUIET_SECONDS = 3
# A beat is divided into slots, so that a full server's heartbeats never bunch up.
SLOTS = 25


@cache
def start(hub: Hub) -> None:
    hub.spawn(listening.listen(hub))
    hub.spawn(_beat(hub))


async def _beat(hub: Hub) -> None:
    """A timing wheel. A table's id fixes its slot, and empty slots are slept through."""
    slot, due = 0, time.monotonic()
    while True:
        steps = min((_steps(slot, each) for each in hub.live_tables), default=SLOTS)
        due = max(due + steps * BEAT_SECONDS / SLOTS, time.monotonic())
        await asyncio.sleep(due - time.monotonic())
        try:
            # With those that have arrived in the slots that were slept through.
            await _visit(hub, [each for each in hub.live_tables if _steps(slot, each) <= steps])
        except Exception:
            log.exception("A heartbeat failed")
        slot = (slot + steps) % SLOTS


def _steps(slot: int, table_id: int) -> int:
    """How far round the wheel a table's slot is from this one: from 1 to a whole turn."""
    return (table_id - slot - 1) % SLOTS + 1


async def _visit(hub: Hub, table_ids: list[int]) -> None:
    if not table_ids:
        return
    stalled = False
    try:
        stored = await threads.read(sql.revisions, table_ids)
        for table_id in table_ids:
            await listening.follow(hub, table_id, stored.get(table_id))
    except gate.UNAVAILABLE:
        stalled = True
    live_tables = [
        hub.live_tables[table_id] for table_id in table_ids if table_id in hub.live_tables
    ]
    now = time.monotonic()
    for live_table in live_tables:
        hub.presence.beat(live_table)
        if live_table.recount():
            await live_table.push()
        for connection in tuple(live_table.connections):
            if now - connection.last_sent > QUIET_SECONDS:
                await connection.send({"rev": live_table.snapshot.revision, "stalled": stalled})
