"""Look after the laptop: keep it awake, and redraw the screens when its own state changes.

No command announces such a change, so one thread polls. It is not the event loop's, because wakepy
blocks, and Windows can be slow to list its adapters.
"""

import asyncio
import logging
import threading
import time
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from config.server import awake, ports
from games.table import addresses
from games.table.laptop import LAPTOP
from games.table.live.hub import HUB

log = logging.getLogger(__name__)

EVERY_SECONDS = 1


def start(port: int) -> None:
    """A hosted or unreachable server is left alone."""
    unreachable = addresses.is_loopback(settings.LISTEN_ON) and not settings.TUNNEL_URL
    if settings.PUBLIC_URL or unreachable:
        return
    # Importing it installs Twisted's reactor, which only serving should do.
    from config.server.event_loop import LOOP

    LAPTOP.watched = True
    threading.Thread(target=_watch, args=(port, LOOP), name="watching", daemon=True).start()


class _State(NamedTuple):
    # By address, best first: how many devices have got through.
    devices: tuple[tuple[str, int], ...] = ()
    moved: bool = False
    may_sleep: bool = False


def _state() -> _State:
    devices = tuple((each, LAPTOP.devices_at(each)) for each in addresses.reachable())
    return _State(devices, LAPTOP.has_moved(), LAPTOP.may_sleep)


def _watch(port: int, loop: asyncio.AbstractEventLoop) -> None:
    keeper, shown, remembered = awake.Keeper(), _State(), False
    while True:
        time.sleep(EVERY_SECONDS)
        # A copy, since the event loop changes the original.
        tables = HUB.live_tables.copy()
        keeper.follow({n: each.snapshot.revision for n, each in tables.items()}, time.monotonic())
        try:
            if LAPTOP.last_reached and not remembered:
                remembered = True
                ports.remember(port)
            if tables and (state := _state()) != shown:
                lost, shown = dict(shown.devices).keys() - dict(state.devices), state
                loop.call_soon_threadsafe(HUB.spawn, _redraw(lost))
        except Exception:
            log.exception("The network could not be looked at")


async def _redraw(lost_addresses: set[str]) -> None:
    for live_table in tuple(HUB.live_tables.values()):
        for connection in tuple(live_table.connections):
            # Nothing tells such a socket that it is dead, and its seat would seem to be online.
            if urlsplit(connection.page_request.origin).hostname in lost_addresses:
                await connection.close(1000)
        await live_table.push()
