"""A real server on one core, and this process, with Django on the same data, on the other."""

import os
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import django
import psutil

from tests.config.server.manual import WITHOUT_TLS, Nginx
from tests.support.server import Server
from tests.support.services import Postgres, Redis, Service, hosted_env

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


class Worker(NamedTuple):
    """A server that is reached through nginx, whose port this is."""

    server: Server
    port: int
    # The processes that it relies on, by name.
    services: dict[str, Service]

    @property
    def process(self):
        return self.server.process


@contextmanager
def behind_nginx(running, services):
    """The manual's configuration, without TLS."""
    with Nginx([each.port for each in running], WITHOUT_TLS) as nginx:
        yield [Worker(each, nginx.port, services | {"nginx": nginx}) for each in running]


@contextmanager
def servers(workers=0):
    """One server on SQLite or, with `workers`, that many on PostgreSQL and Redis, behind nginx."""
    with ExitStack() as stack:
        folder, env = stack.enter_context(tempfile.TemporaryDirectory()), dict(RAISED_LIMITS)
        if workers:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env |= hosted_env(postgres.url, redis.url) | {"TABLESIDE_TRUSTED_PROXIES": "127.0.0.1"}
        running = reached = [stack.enter_context(Server(folder, env)) for _ in range(workers or 1)]
        if workers:
            services = {"postgresql": postgres, "redis": redis}
            reached = stack.enter_context(behind_nginx(running, services))
        os.environ.update(running[0].env, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        pin_beside(*(each.process.pid for each in running))
        yield reached
        for each in running:
            assert "Traceback" not in each.log, each.log


def resident_kb(*running):
    return sum(psutil.Process(each.process.pid).memory_info().rss for each in running) / 1024


def cpu_seconds(*pids):
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


def family_cpu_seconds(pid):
    """With its children, running or ended: PostgreSQL has one for each connection."""
    parent = psutil.Process(pid)
    seconds = sum(parent.cpu_times()[:4])
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            seconds += cpu_seconds(child.pid)
    return seconds
