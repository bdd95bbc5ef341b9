"""Pass a poll to the process that holds its socket, over the channel layer, and the reply back."""

import asyncio
import secrets
from contextlib import suppress
from typing import Any

from django.conf import settings

from games.table.commit import broadcast
from games.table.live import polled_socket
from games.table.live.hub import Hub
from games.table.live.polled_socket import HOLD_SECONDS, LOST, Reply, Step

# What the other process is allowed, beyond the time for which it may hold a poll.
PATIENCE_SECONDS = 2

_awaited: dict[str, asyncio.Future[Reply]] = {}


async def ask(hub: Hub, process: str, step: Step) -> Reply:
    """If the process has died, or cannot be reached, its socket is lost."""
    if not settings.REDIS_URL:
        return {"closed": LOST}
    ticket = secrets.token_hex(8)
    reply = _awaited[ticket] = asyncio.Future[Reply]()
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS + HOLD_SECONDS * (step.do == "wait")):
                await hub.listening.wait()
                if await _tell(hub, process, ticket, step=step.model_dump()):
                    return await reply
        return {"closed": LOST}
    finally:
        del _awaited[ticket]


def hear(hub: Hub, message: dict[str, Any]) -> None:
    if "step" in message:
        hub.spawn(_answer(hub, message))
    elif (reply := _awaited.get(message["ticket"])) and not reply.done():
        reply.set_result(message["reply"])


async def _answer(hub: Hub, message: dict[str, Any]) -> None:
    reply = await polled_socket.take(Step(**message["step"]))
    await _tell(hub, message["origin"], message["ticket"], reply=reply)


async def _tell(hub: Hub, process: str, ticket: str, **content: Any) -> bool:
    envelope = {"type": "relay", "origin": hub.name, "ticket": ticket}
    return await broadcast.publish(broadcast.process_group(process), envelope | content)
