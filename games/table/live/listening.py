"""Hear from other processes, and from this one's own forms, over the channel layer."""

import asyncio
import logging
from typing import Any

from games.table.commit import broadcast, gate
from games.table.live import relay
from games.table.live.hub import Hub
from games.table.live.live_table import LiveTable

log = logging.getLogger(__name__)

# The in-memory layer forgets a group's members after a day.
RESUBSCRIBE_SECONDS = 30
RETRY_SECONDS = 1


async def listen(hub: Hub) -> None:
    """`receive` is never cancelled, as Redis's layer would then drop the channel."""
    channel = ""
    while True:
        try:
            if not channel:
                channel = await broadcast.layer().new_channel()
                hub.spawn(_stay_subscribed(hub, channel))
                hub.spawn(hub.presence.keep_reporting(channel))
            await _hear(hub, await broadcast.layer().receive(channel))
        except Exception as error:
            log.warning("Messages from other processes are delayed: %r", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _stay_subscribed(hub: Hub, channel: str) -> None:
    while True:
        if await broadcast.subscribe(broadcast.process_group(hub.name), channel):
            hub.listening.set()
        await asyncio.sleep(RESUBSCRIBE_SECONDS if hub.listening.is_set() else RETRY_SECONDS)


async def _hear(hub: Hub, message: dict[str, Any]) -> None:
    if message["type"] == "relay":
        relay.hear(hub, message)
        return
    live_table = hub.live_tables.get(message["table"])
    if live_table is None or message["origin"] == hub.name:
        return
    if message["type"] == "presence":
        hub.presence.hear(live_table, message)
        if hub.presence.gives_way(message):
            await _have_reconnect(live_table)
        elif live_table.recount():
            await live_table.push()
    await follow(hub, message["table"], message["revision"])


async def follow(hub: Hub, table_id: int, revision: int | None) -> None:
    """A table that cannot be read must not leave its screens looking live, or stop the others."""
    try:
        await hub.catch_up(table_id, revision)
    except gate.UNAVAILABLE:
        raise
    except Exception:
        log.exception("A table could not be read")
        if live_table := hub.live_tables.get(table_id):
            await _have_reconnect(live_table)


async def _have_reconnect(live_table: LiveTable) -> None:
    for connection in tuple(live_table.connections):
        await connection.close(1000)
