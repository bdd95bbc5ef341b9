"""PostgreSQL and Redis of a test's own: a scratch folder, and a free port on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

PATIENCE = 30


def eventually(condition, what="it"):
    """Wait for something that another process is about to do."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} did not happen"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    """Find a program, also where Debian keeps it off a user's PATH, or skip the test."""
    folders = [os.environ["PATH"], "/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    if not found or os.name != "posix":
        pytest.skip(f"{name} is not installed.")
    return found


def _need(module):
    if not find_spec(module):
        pytest.skip("This needs the server extra: uv run --extra server pytest")


class Service:
    user = None
    stop_signal = signal.SIGTERM

    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter.
        self._scratch = tempfile.TemporaryDirectory(prefix="tableside-service-")
        self.folder, self.port = Path(self._scratch.name), free_port()
        self.log_path, self.process = self.folder / "log", None
        self.prepare()
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()

    def prepare(self):
        """Write what it needs before its first start."""

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log
            )
        eventually(lambda: self.process.poll() is not None or self.ready(), "a start")
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @property
    def log(self):
        return self.log_path.read_text()


class Postgres(Service):
    # Its fast shutdown, which is what `systemctl restart` asks for.
    stop_signal = signal.SIGINT

    def prepare(self):
        _need("psycopg")
        initdb = program("initdb")
        # It refuses to run as root.
        if os.geteuid() == 0:
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        options = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(
            [initdb, *options, "--locale=C"],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", f"-p{self.port}", "-k", ""]

    def ready(self):
        check = [
            program("pg_isready"),
            "-q",
            "-h",
            "127.0.0.1",
            f"-p{self.port}",
            "-U",
            "postgres",
        ]
        return subprocess.run([*check, "-d", "postgres"]).returncode == 0

    @property
    def url(self):
        return f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def ask(self, sql):
        """Run a statement, and return its first value if it has one."""
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.description and cursor.fetchone()[0]


class Redis(Service):
    def prepare(self):
        _need("channels_redis")

    def command(self):
        return [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def client(self):
        import redis

        return redis.Redis.from_url(self.url)


def hosted_env(postgres_url, redis_url):
    """The variables for a server with a new, empty database."""
    import psycopg

    name = f"tableside_{secrets.token_hex(4)}"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    database_url = f"{postgres_url.rpartition('/')[0]}/{name}"
    return {"TABLESIDE_DATABASE_URL": database_url, "TABLESIDE_REDIS_URL": redis_url}


def backend_env():
    """Nothing, for SQLite; or under `python -m tests.on_postgresql`, a database of its own."""
    urls = os.environ.get("TEST_BACKENDS", "").split()
    return hosted_env(*urls) if urls else {}
