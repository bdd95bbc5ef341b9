import pytest

from tests.support.server import Server
from tests.support.services import Postgres, Redis, hosted_env


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def backend(request):
    """A server's variables for each kind of database."""
    if request.param == "sqlite":
        return {}
    return hosted_env(*(request.getfixturevalue(name).url for name in ("postgres", "redis")))


@pytest.fixture(scope="module")
def workers(tmp_path_factory, postgres, redis):
    """Two processes that share PostgreSQL and Redis. A test that stops anything starts it again."""
    folder = tmp_path_factory.mktemp("workers")
    env = hosted_env(postgres.url, redis.url) | {"TABLESIDE_LIMIT_WRONG_CODES": "4"}
    env |= {"TABLESIDE_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(folder, env) as one, Server(folder, env) as other:
        yield one, other
