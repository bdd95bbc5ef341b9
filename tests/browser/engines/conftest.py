import sys
from contextlib import ExitStack, closing
from typing import NamedTuple

import pytest

from tests.browser.engines import drivers, watched
from tests.browser.engines.screen import Screen
from tests.support.devices import LAPTOP, PHONE
from tests.support.server import CHECKOUT, HOST_NAME, Server

ENGINES = {"webkit": drivers.WebKit, "firefox": drivers.Firefox, "chromium": drivers.Chromium}


class Room(NamedTuple):
    engine: str
    server: Server
    gm: Screen
    phone: Screen
    # A second phone, or the shared screen.
    spare: Screen

    @property
    def screens(self):
        return self.gm, self.phone, self.spare


@pytest.fixture(scope="session")
def watched_server(tmp_path_factory):
    env = {
        "PYTHONPATH": str(CHECKOUT),
        "TABLESIDE_ALLOWED_HOSTS": f"{HOST_NAME},{drivers.UNTRUSTED_LOOPBACK}",
    }
    command = (sys.executable, "-m", watched.__name__)
    with Server(tmp_path_factory.mktemp("watched"), env, command).seeded() as running:
        yield running


@pytest.fixture(scope="module", params=ENGINES)
def _room(request, watched_server, tmp_path_factory):
    engine, driver = request.param, ENGINES[request.param]
    if engine != "chromium" and not driver.program():
        pytest.skip(f"{driver.__name__} is not installed. docs/devices.md lists the packages.")

    def screen(name, size):
        if engine == "chromium":
            window = driver(request.getfixturevalue("browser"))
        else:
            window = driver(tmp_path_factory.mktemp(engine))
        windows.enter_context(closing(window))
        return Screen(f"{name}-{engine}", window, watched_server.port, size)

    with ExitStack() as windows:
        screens = screen("gm", LAPTOP), screen("phone", PHONE), screen("spare", PHONE)
        yield Room(engine, watched_server, *screens)


@pytest.fixture
def room(_room, request):
    """A GM's laptop and two phones, in each engine. Any script error fails the test."""
    _room.server.seed(request.node.name)
    before = len(_room.server.log)
    yield _room
    for screen in _room.screens:
        # A page with no script, so that nothing is stored again.
        screen.driver.go(screen.origin + watched.SCRIPT)
        screen.run("localStorage.clear()")
        screen.resize(screen.size)
    log = _room.server.log[before:]
    assert watched.PREFIX not in log, log
    assert "Traceback" not in log, log
