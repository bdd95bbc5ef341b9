"""Choose a port, and listen on it."""

import errno
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings

from games.engine.refusal import Refusal
from games.table import addresses

USUAL = range(8000, 8020)


def choose(asked: int | None) -> tuple[int, str]:
    """A port that is free, and a sentence about it if it is not the expected one."""
    if asked is not None or _is_pointed_at():
        port = USUAL[0] if asked is None else asked
        # A port that is forbidden is not busy, and listening gives the system's own reason.
        if port and _refusal(port) == errno.EADDRINUSE:
            raise Refusal(in_use(port))
        return port, ""
    wanted = expected()
    port = next((each for each in (wanted, *USUAL) if not _refusal(each)), 0)
    if not port:
        raise Refusal(
            f"Ports {USUAL[0]} to {USUAL[-1]} are all in use. Choose another, with --port 9000"
        )
    if port != wanted:
        return port, f"Another program is using port {wanted}, so Tableside is on port {port}."
    return port, "" if port == USUAL[0] else f"Tableside is on port {port}, as it was last time."


def in_use(port: int) -> str:
    return (
        f"Port {port} is already in use. Is Tableside running in another window? "
        f"Close that, or choose another port: tableside --port {port + 1}"
    )


def _is_pointed_at() -> bool:
    """A proxy or a tunnel would go on sending visitors to whatever holds the usual port."""
    return bool(settings.PUBLIC_URL or settings.TUNNEL_URL or settings.TRUSTED_PROXIES)


def _refusal(port: int) -> int | None:
    """The error number that says why a port cannot be ours alone, if it cannot.

    macOS and Windows let 0.0.0.0 be bound beside a program on 127.0.0.1, every system lets it be
    bound beside one on ::1, and `localhost` then leads to that program, host link and all.
    So each address is tried by itself. Binding sends the other program nothing.
    """
    hosts = [settings.LISTEN_ON.strip("[]")]
    if addresses.listens_everywhere():
        hosts += ["127.0.0.1", "::1", "0.0.0.0", "::", *addresses.interfaces()]
    for host in hosts:
        try:
            _bound(host, port).close()
        except OSError as error:
            # Windows forbids the ports that Hyper-V has reserved, or a program holds exclusively.
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                return error.errno
    return None


def _bound(host: str, port: int) -> socket.socket:
    with ExitStack() as unless_bound:
        made = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        unless_bound.enter_context(made)
        if sys.platform != "win32":
            # Or the last run's closing connections would look like a program.
            made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        made.bind((host, port))
        unless_bound.pop_all()
    return made


def listening(host: str, port: int) -> socket.socket:
    try:
        listener = _bound(host.strip("[]"), port)
        listener.listen()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(in_use(port))
        sys.exit(f"Tableside cannot listen on {host}, port {port}: {error.strerror}.")
    return listener


def _record() -> Path:
    return Path(settings.DATA_DIR) / "phones.port"


def expected() -> int:
    """The port that phones last used. A browser keeps its unsent words and taps by port."""
    with suppress(OSError, ValueError):
        if not _is_pointed_at() and (port := int(_record().read_bytes())) in USUAL:
            return port
    return USUAL[0]


def remember(port: int) -> None:
    """Call when a phone gets through."""
    with suppress(OSError):
        _record().write_bytes(b"%d" % port)
