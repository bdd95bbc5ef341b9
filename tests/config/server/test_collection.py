"""Collection is skipped while it would find nothing, and no cycle is kept for good."""

import asyncio
import gc
import time
import weakref

import pytest
from django.core.asgi import get_asgi_application
from django.core.signals import request_finished, request_started
from django.http import HttpResponse
from django.urls import path

from config.server.garbage_collection import (
    FLAT_OBJECTS,
    FULL_SECONDS,
    GROWTH_SECONDS,
    SAMPLE_SECONDS,
    Collector,
)
from config.server.request_cycles import without_late_disconnect
from config.server.transport import Transport


class Cycle:
    def __init__(self):
        self.itself = self


def garbage(number=1):
    cycles = [Cycle() for _ in range(number)]
    return weakref.ref(cycles[0])


@pytest.fixture
def collect():
    """Runs the collector, at so many seconds from now. Nothing else collects."""
    collector, started = Collector(), time.monotonic()
    gc.disable()
    yield lambda seconds: collector.collect(started + seconds)
    gc.unfreeze()
    gc.enable()


def test_growth_brings_a_scan_and_scans_go_on_until_one_finds_nothing(collect):
    many = garbage(2 * FLAT_OBJECTS)
    collect(1)
    one = garbage()
    collect(2)
    assert (many(), one()) == (None, None)


def test_growth_that_is_not_garbage_is_scanned_only_now_and_then(collect):
    kept, scans = [], gc.get_stats()[1]["collections"]
    for step in range(1, 13):
        kept += [Cycle() for _ in range(2 * FLAT_OBJECTS)]
        collect(step * GROWTH_SECONDS * 0.3)
    assert gc.get_stats()[1]["collections"] - scans == 3


def test_a_cycle_is_found_by_the_next_sample(collect):
    one = garbage()
    collect(SAMPLE_SECONDS)
    assert one() is None


def test_cycles_that_were_passed_over_are_collected_once_they_add_up(collect, monkeypatch):
    monkeypatch.setattr("config.server.garbage_collection.FULL_GROWTH", 1.001)
    passed_over = []
    for _ in range(200):
        passed_over.append(garbage(FLAT_OBJECTS // 10))
        collect(1)
    # As long as new connections explain the growth, it is let be.
    monkeypatch.setattr(Transport, "connections", 1000)
    collect(FULL_SECONDS)
    assert all(each() for each in passed_over)
    monkeypatch.setattr(Transport, "connections", 0)
    collect(3 * FULL_SECONDS)
    assert not any(each() for each in passed_over)


_seen = []


def _page(request):
    response = HttpResponse(str(bool(request.htmx)))
    _seen.extend(map(weakref.ref, (request, response)))
    return response


urlpatterns = [path("", _page)]


@pytest.mark.urls(__name__)
def test_a_finished_request_is_freed_without_a_collection(collect, monkeypatch):
    for signal in (request_started, request_finished):
        monkeypatch.setattr(signal, "receivers", [])
    headers = [(b"host", b"localhost"), (b"hx-request", b"true")]
    scope = {"type": "http", "method": "GET", "path": "/", "headers": headers}
    sent = []

    async def ask():
        events = asyncio.Queue()
        events.put_nowait({"type": "http.request"})

        async def send(message):
            sent.append(message)
            if "body" in message:
                events.put_nowait({"type": "http.disconnect"})

        await without_late_disconnect(get_asgi_application())(scope, events.get, send)

    asyncio.run(ask())
    assert sent[-1]["body"] == b"True"
    assert [each() for each in _seen] == [None, None]
