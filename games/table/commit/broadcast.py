"""Tell every process what has changed, over the channel layer.

All of them share one group: the stock layers do work for each channel and group on every
message, so one subscription a table would make a busy server quadratic.
"""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

from channels.layers import BaseChannelLayer, get_channel_layer

log = logging.getLogger(__name__)

GROUP = "tables"
PATIENCE_SECONDS = 1


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None
    return found


async def publish(message: dict[str, Any]) -> bool:
    """Send a message, and say whether it went. The next heartbeat makes up for a lost one."""
    # Outside the timeout: the first call imports Redis's client.
    channels = layer()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await channels.group_send(GROUP, message)
    except Exception as error:
        log.warning("The channel layer is not answering: %r", error)
        return False
    return True


async def publish_revisions(revisions: Mapping[int, int], origin: str = "") -> bool:
    return await publish({"type": "revisions", "origin": origin, "tables": list(revisions.items())})
