"""A process goes on hearing of changes, and no screen looks live when it is not."""

import asyncio
import threading
from contextlib import suppress
from dataclasses import replace

import pytest
from channels.layers import InMemoryChannelLayer

from games.engine.people import SCREEN
from games.engine.refusal import Refusal
from games.table.commit import broadcast
from games.table.commit.registry import REGISTRY
from games.table.live import heartbeat, listening, threads
from games.table.live.connection import Connection
from games.table.live.hub import Hub
from games.table.screens.page_request import PageRequest
from games.table.screens.patcher import Patcher


@pytest.fixture
def layer(monkeypatch):
    own = InMemoryChannelLayer()
    monkeypatch.setattr(broadcast, "layer", lambda: own)
    return own


async def until(happened):
    async with asyncio.timeout(15):
        while not happened():
            await asyncio.sleep(0.001)


def test_a_process_that_has_heard_nothing_for_a_day_is_still_subscribed(layer, monkeypatch):
    async def a_quiet_day():
        hub = Hub()
        hub.spawn(listening.listen(hub))
        await until(lambda: layer.channels and layer.groups)
        layer.groups.clear()
        await until(lambda: layer.groups)

    monkeypatch.setattr(listening, "RESUBSCRIBE_SECONDS", 0.01)
    asyncio.run(a_quiet_day())


@pytest.mark.parametrize("table_id", [1, 24, 25, 613])
def test_a_new_table_is_visited_within_one_beat(monkeypatch, table_id):
    hub, clock = Hub(), [0.0]

    async def sleep(seconds):
        hub.live_tables[table_id] = None
        clock[0] += seconds

    async def visit(_, table_ids):
        if table_id in table_ids:
            raise asyncio.CancelledError

    with monkeypatch.context() as patch, suppress(asyncio.CancelledError):
        patch.setattr(heartbeat.asyncio, "sleep", sleep)
        patch.setattr(heartbeat.time, "monotonic", lambda: clock[0])
        patch.setattr(heartbeat, "_visit", visit)
        heartbeat._beat(hub).send(None)
    assert round(clock[0], 6) <= heartbeat.BEAT_SECONDS


@pytest.mark.parametrize("table_ids", [[], [7], [7, 32]])
def test_the_heartbeat_wakes_once_a_beat_for_each_slot_in_use(monkeypatch, table_ids):
    hub, sleeps, visits = Hub(), [], []
    hub.live_tables = dict.fromkeys(table_ids)

    async def sleep(seconds):
        sleeps.append(seconds)

    async def visit(_, due):
        visits.append(due)
        if len(visits) == 4:
            raise asyncio.CancelledError

    with monkeypatch.context() as patch, suppress(asyncio.CancelledError):
        patch.setattr(heartbeat.asyncio, "sleep", sleep)
        patch.setattr(heartbeat.time, "monotonic", lambda: sum(sleeps))
        patch.setattr(heartbeat, "_visit", visit)
        heartbeat._beat(hub).send(None)
    assert sleeps[1:] == pytest.approx([heartbeat.BEAT_SECONDS] * 3)
    assert visits == [table_ids] * 4


def watch(snapshot, page, then):
    """What a shared screen is sent, up to the closing of its socket."""
    hub, sent = Hub(), []

    async def send(message):
        sent.append(message)

    async def run():
        page_request = PageRequest(snapshot.table.screen_key, "http://x", "/", page)
        await hub.enter(snapshot, Connection(send, page_request, SCREEN, Patcher({})))
        await then(hub)
        await until(lambda: sent and sent[-1]["type"] == "websocket.close")

    asyncio.run(run())
    return sent


def test_a_page_that_cannot_be_read_loses_its_connection(table, layer, monkeypatch, caplog):
    async def fails(*_):
        raise KeyError("no such row")

    monkeypatch.setattr(threads, "read", fails)
    sent = watch(table.snapshot, REGISTRY.pages["dice"], lambda _: asyncio.sleep(0))
    assert sent == [{"type": "websocket.close", "code": 1000}]
    assert "no such row" in caplog.text


def test_so_does_a_table_that_cannot_be_read(table, layer, monkeypatch):
    snapshot = table.snapshot

    async def read(work, argument):
        if work is not heartbeat.sql.revisions:
            raise KeyError("no such row")
        return {snapshot.table.id: snapshot.revision + 1}

    monkeypatch.setattr(threads, "read", read)
    sent = watch(snapshot, None, lambda hub: heartbeat._visit(hub, [snapshot.table.id]))
    assert sent[-1]["code"] == 1000


def test_one_tables_slow_page_leaves_a_reading_thread_for_another(table, layer):
    release, hub, other = threading.Event(), Hub(), []
    slow = replace(REGISTRY.pages["dice"], fetch=lambda *_: release.wait(15) and Refusal("No."))
    snapshot = table.snapshot
    page_request = PageRequest(snapshot.table.screen_key, "http://x", "/", slow)

    async def send(_):
        other.append("slow")

    async def run():
        for _ in range(12):
            await hub.enter(snapshot, Connection(send, page_request, SCREEN, Patcher({})))
        await asyncio.sleep(0)
        await threads.read(other.append, "quick")
        release.set()
        await until(lambda: len(other) == 13)

    asyncio.run(run())
    assert other[0] == "quick"
