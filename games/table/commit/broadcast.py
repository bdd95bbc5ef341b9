"""Tell the processes that have a table's screens what has changed, over the channel layer.

Any message may be lost. The next heartbeat makes up for it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Mapping
from typing import Any

from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None
    return found


def _group(name: str) -> str:
    """The in-memory layer sweeps every group on every message, so it is given only one."""
    return name if settings.REDIS_URL else "everything"


def table_group(table_id: int) -> str:
    return _group(f"table-{table_id}")


def process_group(process: str) -> str:
    return _group(f"process-{process}")


async def _went(request: Awaitable[None]) -> bool:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await request
    except Exception as error:
        log.warning("The channel layer is not answering: %r", error)
        return False
    return True


async def subscribe(group: str, channel: str) -> bool:
    return await _went(layer().group_add(group, channel))


async def unsubscribe(group: str, channel: str) -> bool:
    return await _went(layer().group_discard(group, channel))


async def publish(group: str, message: dict[str, Any]) -> bool:
    return await _went(layer().group_send(group, message))


async def publish_revisions(revisions: Mapping[int, int], origin: str = "") -> None:
    for table_id, revision in revisions.items():
        message = {"type": "revision", "origin": origin, "table": table_id, "revision": revision}
        if not await publish(table_group(table_id), message):
            return


async def answers() -> bool:
    """Whether the layer takes a message. Nobody listens for this one."""
    return await publish("health", {"type": "health"})
