"""A real server on one core, and this process, with Django on the same data, on the other."""

import os
import tempfile
from contextlib import ExitStack, contextmanager, suppress

import django
import psutil

from tests.support.server import Server
from tests.support.services import Postgres, Redis, hosted_env

# The only settings that differ from the defaults.
RAISED_LIMITS = {"TABLESIDE_TAPS_PER_SECOND": "100000"}


def pin(pid, core):
    """Keep a process and its threads to one core, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        cores = [core % os.cpu_count()]
        for thread in psutil.Process(pid).threads():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread.id, cores)


def unpin():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, range(os.cpu_count()))


def pin_beside(*server_pids):
    for core, pid in enumerate(server_pids):
        pin(pid, core)
    pin(os.getpid(), 1)


@contextmanager
def servers(workers=0):
    """One server on SQLite or, with `workers`, that many on PostgreSQL and Redis."""
    with ExitStack() as stack:
        folder, env = stack.enter_context(tempfile.TemporaryDirectory()), dict(RAISED_LIMITS)
        if workers:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env |= hosted_env(postgres.url, redis.url)
        running = [stack.enter_context(Server(folder, env)) for _ in range(workers or 1)]
        os.environ.update(running[0].env, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        pin_beside(*(each.process.pid for each in running))
        yield running
        assert "Traceback" not in running[0].log, running[0].log


def resident_kb(*running):
    return sum(psutil.Process(each.process.pid).memory_info().rss for each in running) / 1024


def cpu_seconds(*pids):
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)
