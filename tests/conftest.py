import os
import shutil
from contextlib import ExitStack
from random import Random

import pytest
from django.test import Client
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from games.table.commit import applying
from games.table.views import identity, rate_limits
from tests.support.devices import Devices, chromium, launch
from tests.support.server import Server
from tests.support.services import backend_env
from tests.support.sitting import Sitting

pytest.register_assert_rewrite("tests.support.evening")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=15_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Each test has its own dice, from its first fixture on, so that a failure repeats."""
    dice = Random(item.name + os.environ.get("DICE", ""))
    applying.chance = lambda sides: dice.randint(1, sides)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("Nothing may be skipped in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def table(db):
    """A new EZ table: Sam is the GM; Mara, Tom and Priya play, clockwise."""
    return Sitting("ez", "The Test Table", "Sam", "Mara", "Tom", "Priya")


@pytest.fixture
def story(table):
    """That table, with the questions behind it and three tokens each."""
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.start")
    table.tap("Sam", "ez.begin")
    return table


@pytest.fixture
def loaded_dice(monkeypatch):
    """A list of what the app's own dice and choices will come up with, in order; then 1s."""
    coming = []
    monkeypatch.setattr(applying, "chance", lambda sides: coming.pop(0) if coming else 1)
    return coming


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), backend_env()).seeded() as running:
        yield running


@pytest.fixture
def server(_shared_server, request):
    """A real server, shared between tests. One that restarts it must leave it running."""
    _shared_server.seed(request.node.name)
    before = len(_shared_server.log)
    yield _shared_server
    assert "Traceback" not in _shared_server.log[before:], _shared_server.log[before:]


@pytest.fixture(scope="module")
def browser():
    if not chromium():
        pytest.skip("Chromium is not installed. Put it on PATH, or name it in CHROMIUM.")
    # Playwright runs an event loop on this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield launch(playwright)


@pytest.fixture
def devices(browser, server):
    opened = Devices(browser, server)
    yield opened
    opened.close()
    assert not opened.errors


@pytest.fixture
def host(db):
    client = Client()
    client.cookies[identity.HOST_COOKIE] = identity.host_key()
    return client


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    laptop = Server(tmp_path_factory.mktemp("played"))
    return laptop.folder / "data", laptop.demo("ez")


@pytest.fixture
def laptop(played, tmp_path):
    """A server that is not running, with one table."""
    shutil.copytree(played[0], tmp_path / "data")
    laptop = Server(tmp_path)
    laptop.links, laptop.database = played[1], tmp_path / "data/tableside.sqlite3"
    return laptop


@pytest.fixture
def closing():
    """Keeps something open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture(autouse=True)
def _fresh_rate_limits(settings):
    settings.REDIS_URL = ""
    rate_limits.limiter_at.cache_clear()
    yield
    rate_limits.limiter_at.cache_clear()
