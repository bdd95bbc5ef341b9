import asyncio
import json

import pytest

from games.live import threads, upkeep
from games.live.hub import Hub
from games.live.watcher import Watcher
from games.rules.people import SCREEN
from games.screens.vantage import Vantage


@pytest.mark.parametrize(("quiet_for", "beats"), [(0, 0), (upkeep.QUIET_SECONDS + 1, 1)])
def test_a_quiet_screen_is_sent_a_beat_on_the_very_first_visit(
    table, monkeypatch, quiet_for, beats
):
    snapshot, hub, frames = table.snapshot, Hub(), []

    async def send(message):
        frames.append(json.loads(message["text"]))

    async def unchanged(*_):
        return {snapshot.table.id: snapshot.revision}

    async def visit():
        watcher = Watcher(send, Vantage(snapshot.table.screen_key, "http://x", "/"), SCREEN)
        await hub.enter(snapshot, watcher)
        watcher.last_sent -= quiet_for
        await upkeep._visit(hub, [snapshot.table.id])

    monkeypatch.setattr(threads, "read", unchanged)
    monkeypatch.setattr("games.gate.news.publish", unchanged)
    asyncio.run(visit())
    assert sum("patch" not in frame for frame in frames) == beats
