"""Run the database and live tests again, on a scratch PostgreSQL and Redis.

    uv run --extra server python -m tests.on_postgresql [pytest's arguments]

This is also the pytest plugin that chooses those tests.
"""

import os
import subprocess
import sys

import pytest

from tests.support.services import Postgres, Redis

DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "server"}


def _depends_on_the_backend(item):
    uses = set(item.fixturenames)
    if item.get_closest_marker("sqlite") or "browser" in uses:
        return False
    return bool(uses & DATABASE_FIXTURES or item.get_closest_marker("django_db"))


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[i for i in items if not _depends_on_the_backend(i)])
    items[:] = filter(_depends_on_the_backend, items)


def main():
    with Postgres() as postgres, Redis() as redis:
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgresql", *sys.argv[1:]]
        backends = {"TEST_BACKENDS": f"{postgres.url} {redis.url}"}
        return subprocess.run(command, env=os.environ | backends).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except pytest.skip.Exception as missing:
        sys.exit(missing.msg)
