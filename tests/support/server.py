"""The real `tableside` command, on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = (sys.executable, str(CHECKOUT / "manage.py"))
SERVE = "serve --host 127.0.0.1 --port %i --no-browser"
# Browsers treat localhost as secure, which would hide what a phone on plain HTTP lacks.
HOST_NAME = "tableside.test"


def _as_in_a_terminal():
    """Tests that run in the background inherit these signals ignored."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


class Links(NamedTuple):
    code: str
    join: str
    gm: str
    screen: str
    players: list[str]


class Server:
    def __init__(self, folder, env=None, command=COMMAND, options=()):
        self.folder, self.command, self.options = Path(folder), command, options
        self.folder.mkdir(parents=True, exist_ok=True)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TABLESIDE_")}
        # With it set, as in some containers, every start would compile every module again.
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)
        # So that no test asks the machine's own desktop to stay awake.
        inherited["WAKEPY_FAKE_SUCCESS"] = "1"
        self.env = inherited | {"TABLESIDE_ALLOWED_HOSTS": HOST_NAME} | (env or {})
        self.env["TABLESIDE_DATA_DIR"] = str(self.folder / "data")
        self.log_path = self.folder / f"server-{id(self)}.log"
        self.port, self.process, self.banner = 0, None, ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def seeded(self):
        """Before it starts: roll repeatable dice, there and in its other commands."""
        folders = (str(Path(__file__).with_name("seeded")), self.env.get("PYTHONPATH"))
        self.env["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
        self.env["SEED_FILE"] = str(self.folder / "seed")
        self.seed("")
        return self

    def seed(self, name):
        """Start on the dice that go with a name. Setting DICE gives every name others."""
        new = self.folder / "seed.new"
        new.write_text(name + os.environ.get("DICE", ""))
        new.replace(self.env["SEED_FILE"])

    def start(self):
        """Start, or start again on the same port and data."""
        options = SERVE.replace("%i", str(self.port)).split()
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *options, *self.options],
                env=self.env,
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                preexec_fn=_as_in_a_terminal if os.name == "posix" else None,
            )
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the server stopped: {self.log}"
            self.banner += line
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.banner)[1])
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def host_link(self):
        return re.search(r"/host/\w+", self.banner)[0]

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    def run(self, *arguments, check=True):
        """Another `tableside` command on the same data."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def run_python(self, code):
        """Run code in another process, with Django set up on the same data. Returns its output."""
        env = self.env | {"DJANGO_SETTINGS_MODULE": "config.settings"}
        program = [sys.executable, "-c", f"import django\ndjango.setup()\n{code}"]
        return subprocess.check_output(program, env=env, cwd=CHECKOUT, text=True)

    def demo(self, game):
        return Links(**json.loads(self.run("demo", game, "--json").stdout))
