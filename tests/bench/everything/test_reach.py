"""A new command or page fails here until the benchmark has a way to time it."""

from contextlib import nullcontext

import pytest
from django.test import Client

from games.table.commit.registry import REGISTRY
from tests.bench.everything.finding import seeded_dice
from tests.bench.everything.pages import ELSEWHERE, Answer, Crawl, every_page
from tests.bench.everything.tables import Tables, time_pages
from tests.bench.plays import guild


@pytest.fixture
def tables(db):
    with seeded_dice("guild"):
        return Tables(guild.build(1), 0)


def test_every_command_is_timed(tables):
    missed = REGISTRY.commands.keys() - tables.time_commands(repeats=1).keys()
    assert not missed, "give each a situation, in situations.py"


def _ask(method, path, headers, body):
    response = Client().generic(
        method, path, body or "", headers.get("Content-Type"), headers=headers
    )
    return Answer(response.status_code, response.headers, getattr(response, "content", b""), 0)


def test_every_page_is_timed_or_named(tables):
    time_pages([tables], [crawl := Crawl(_ask)], nullcontext, repeats=1)
    assert every_page() - crawl.reached == ELSEWHERE.keys()
