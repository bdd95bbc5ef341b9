"""Two processes' reports, over a layer that can lose them."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from channels.layers import InMemoryChannelLayer

from games.table.commit import broadcast
from games.table.live import listening, presence
from games.table.live.hub import Hub


class Layer(InMemoryChannelLayer):
    sent, loses = 0, False

    async def group_send(self, group, message):
        self.sent += 1
        if not self.loses:
            await super().group_send(group, message)


@pytest.fixture
def layer(monkeypatch, settings):
    settings.REDIS_URL, own = "redis://unused", Layer()
    monkeypatch.setattr(broadcast, "layer", lambda: own)
    return own


async def settled():
    """Nothing here waits for the clock or a socket, so turns of the loop are enough."""
    for _ in range(100):
        await asyncio.sleep(0)


def processes():
    hubs = Hub(), Hub()
    for hub in hubs:
        hub.spawn(listening.listen(hub))
    return hubs


async def sit(hub, seat, table_id=1):
    table = hub.live_tables[table_id] = SimpleNamespace(
        snapshot=SimpleNamespace(table=SimpleNamespace(id=table_id), revision=1),
        elsewhere={},
        connections=[AsyncMock()],
        seats_here=lambda: [seat],
        recount=lambda: False,
    )
    hub.presence.report(table_id)
    await settled()
    return table


async def beat(hubs, times=1):
    for _ in range(times):
        for hub in hubs:
            for table in hub.live_tables.values():
                hub.presence.beat(table)
        await settled()


def others(table):
    return [seats for _, seats in table.elsewhere.values()]


def test_a_table_in_one_process_is_seldom_reported_and_never_to_another(layer):
    async def play():
        hubs = processes()
        tables = [await sit(hub, 2, table_id) for table_id, hub in enumerate(hubs)]
        await beat(hubs, presence.FIRST_BEATS)
        layer.sent = 0
        await beat(hubs, presence.LATER_BEATS)
        assert layer.sent == len(tables)
        assert {len(members) for members in layer.groups.values()} == {1}

    asyncio.run(play())


@pytest.mark.parametrize(("lost", "beats"), [(0, 1), (presence.FIRST_BEATS, presence.LATER_BEATS)])
def test_processes_find_each_other_though_their_first_reports_were_lost(layer, lost, beats):
    async def play():
        hubs = processes()
        layer.loses = True
        one, other = await sit(hubs[0], 2), await sit(hubs[1], 3)
        await beat(hubs, lost)
        assert others(one) == others(other) == []
        layer.loses = False
        await beat(hubs, beats)
        assert (others(one), others(other)) == ([[3]], [[2]])

    asyncio.run(play())


def test_a_process_that_left_and_came_back_unnoticed_is_answered_at_once(layer):
    async def play():
        hubs = processes()
        await sit(hubs[0], 2)
        await sit(hubs[1], 3)
        layer.sent = 0
        assert others(await sit(hubs[1], 3)) == [[2]]
        # Its report, the answer, and the answer to that, which ends it.
        assert layer.sent == 3

    asyncio.run(play())


def test_screens_reconnect_once_when_a_process_that_started_after_them_joins_their_table(
    layer, monkeypatch
):
    clock = [0]
    monkeypatch.setattr(presence, "time", SimpleNamespace(monotonic=lambda: clock[0]))

    async def play():
        hubs = processes()
        first = await sit(hubs[0], 2)
        clock[0] += 1
        returned = processes()[0]
        clock[0] += 1
        await sit(returned, 3, table_id=2)
        assert first.connections[0].close.await_count == 0
        later = await sit(returned, 3)
        await beat([hubs[0], returned], 3)
        assert [each.connections[0].close.await_count for each in (first, later)] == [1, 0]

    asyncio.run(play())
