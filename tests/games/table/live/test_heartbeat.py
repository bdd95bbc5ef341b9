import asyncio
import json

import pytest

from games.engine.people import SCREEN
from games.table.live import heartbeat, threads
from games.table.live.connection import Connection
from games.table.live.hub import Hub
from games.table.screens.page_request import PageRequest
from games.table.screens.patcher import Patcher


@pytest.mark.parametrize(("quiet_for", "beats"), [(0, 0), (heartbeat.QUIET_SECONDS + 1, 1)])
def test_a_quiet_screen_is_sent_a_beat_on_the_very_first_visit(
    table, monkeypatch, quiet_for, beats
):
    snapshot, hub, frames = table.snapshot, Hub(), []

    async def send(message):
        frames.append(json.loads(message["text"]))

    async def unchanged(*_):
        return {snapshot.table.id: snapshot.revision}

    async def visit():
        connection = Connection(
            send, PageRequest(snapshot.table.screen_key, "http://x", "/"), SCREEN, Patcher({})
        )
        await hub.enter(snapshot, connection)
        connection.last_sent -= quiet_for
        await heartbeat._visit(hub, [snapshot.table.id])

    monkeypatch.setattr(threads, "read", unchanged)
    asyncio.run(visit())
    assert sum("patch" not in frame for frame in frames) == beats
