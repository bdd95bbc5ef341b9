import shutil

import pytest
from django.test import Client

from games.table.views import identity
from tests.support.server import Server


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
