"""Requests, each on a new thread, share a few SQLite connections."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.http import HttpResponse

from config.server import spare_connections
from games.models import Table
from games.table.commit import damage


@pytest.fixture
def serve(transactional_db, rf, monkeypatch):
    """Serves a request that ends with some status, and returns the connection that it used."""
    monkeypatch.setattr(damage, "is_gone", lambda database: False)

    def request(status):
        used = []

        def view(request):
            Table.objects.exists()
            used.append(connections["default"].connection)
            return HttpResponse(status=status)

        spare_connections.lend(view)(rf.get("/"))
        connections.close_all()
        return used[0]

    def on_a_new_thread(status=200):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(request, status).result()

    yield on_a_new_thread
    spare_connections.close_all()


def test_a_connection_is_used_again_until_a_request_fails(serve):
    first = serve()
    assert serve() is first
    assert serve(500) is first
    assert serve() is not first
