"""Where a server keeps its database, secret key and collected static files."""

import os
import re
import secrets
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

VARIABLE = "TABLESIDE_DATA_DIR"
SECRET = "secret.key"


def location() -> Path:
    chosen = os.environ.get(VARIABLE)
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("tableside", False)


def lock() -> FileLock:
    """Held while the folder is made or upgraded, so that workers can start together."""
    return FileLock(location() / "upgrade.lock")


def create() -> None:
    try:
        location().mkdir(mode=0o700, parents=True, exist_ok=True)
        with lock():
            if not secret_key():
                (location() / SECRET).touch(mode=0o600)
                (location() / SECRET).write_text(secrets.token_urlsafe(48), encoding="ascii")
    except OSError as error:
        sys.exit(f"Tableside cannot use {location()}: {error.strerror}.")


def secret_key() -> str:
    """The key, or nothing before `create`: Django refuses to use an empty one."""
    path = location() / SECRET
    key = path.read_bytes().strip() if path.exists() else b""
    # A file cut short or filled with zeros would make the host link easy to guess.
    if key and not re.fullmatch(rb"[ -~\s]{16,}", key):
        sys.exit(
            f"{path} is damaged. Delete it, and Tableside will make a new one. "
            "That changes the host link, and nothing else."
        )
    return key.decode()
