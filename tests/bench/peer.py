"""Install and run boardgame.io, which needs Node.js."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from tests.bench.stage import pin
from tests.support.services import free_port


def available():
    return bool(shutil.which("node") and shutil.which("npm"))


@contextmanager
def running():
    """Yields its port and its process id."""
    home = user_cache_path("tableside-bench", False)
    shutil.copytree(Path(__file__).with_name("boardgame-io"), home, dirs_exist_ok=True)
    if not (home / "package-lock.json").exists():
        subprocess.run([shutil.which("npm"), "install", "--silent"], cwd=home, check=True)
    port = free_port()
    with (
        tempfile.TemporaryDirectory() as store,
        subprocess.Popen(
            ["node", "server.js", str(port), store],
            cwd=home,
            env=os.environ | {"NODE_ENV": "production"},
            stdout=subprocess.PIPE,
        ) as process,
    ):
        try:
            assert process.stdout.readline(), "boardgame.io did not start"
            pin(process.pid, 0)
            yield port, process.pid
        finally:
            process.kill()
