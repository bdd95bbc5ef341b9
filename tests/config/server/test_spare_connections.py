"""Requests, each on a new thread, share a few SQLite connections."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.http import HttpResponse

from config.server import spare_connections
from games.models import Table
from games.table.commit import damage

pytestmark = pytest.mark.sqlite


@pytest.fixture
def serve(transactional_db, rf, monkeypatch):
    """Serves a request that ends with some status. Returns its connection, and if it was closed."""
    closed = []
    # Django never really closes the tests' database, which is in memory.
    monkeypatch.setattr(type(connections["default"]), "close", lambda own: closed.append(id(own)))
    monkeypatch.setattr(damage, "is_gone", lambda database: False)

    def request(status):
        used = []
        closed.clear()

        def view(request):
            Table.objects.exists()
            used.append(connections["default"])
            return HttpResponse(status=status)

        spare_connections.lend(view)(rf.get("/"))
        connections.close_all()
        return used[0], id(used[0]) in closed

    def on_a_new_thread(status=200):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(request, status).result()

    yield on_a_new_thread
    spare_connections.close_all()


def test_a_connection_is_used_again_and_stays_open_unless_a_request_fails(serve):
    first, _ = serve()
    assert serve() == (first, False)
    assert serve(500) == (first, True)
    assert serve() == (first, False)


def test_a_connection_to_a_database_that_has_gone_is_not_used_again(serve, monkeypatch):
    first, _ = serve()
    monkeypatch.setattr(damage, "is_gone", lambda database: True)
    assert serve() == (first, True)
