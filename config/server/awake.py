"""Keep the laptop from sleeping while people are playing.

wakepy blocks on D-Bus or a child process, and must be entered and left on one thread, so a `Keeper`
is used only on the thread in `watching`. Every system drops the request when this process ends.
"""

import logging
import sys
from collections.abc import Mapping
from contextlib import ExitStack

from games.table.laptop import LAPTOP

log = logging.getLogger(__name__)

# Phones that lock themselves drop their sockets, while the story goes on aloud.
LINGER_SECONDS = 15 * 60
# A tab or a TV that was left on must not keep the laptop awake all week.
IDLE_SECONDS = 2 * 3600


class Keeper:
    def __init__(self) -> None:
        self._held: ExitStack | None = None
        self._revisions: Mapping[int, int] = {}
        self._connected = self._played = float("-inf")

    def follow(self, revisions: Mapping[int, int], now: float) -> None:
        """Given the revision of each table that has a screen connected."""
        if revisions:
            self._connected = now
        if revisions.items() - self._revisions.items():
            self._played = now
        self._revisions = revisions
        wanted = now - self._connected < LINGER_SECONDS and now - self._played < IDLE_SECONDS
        try:
            if wanted and self._held is None:
                self._held = ExitStack()
                _hold(self._held)
                LAPTOP.may_sleep = False
            elif not wanted and self._held is not None:
                held, self._held = self._held, None
                held.close()
        except Exception as error:
            if wanted and not LAPTOP.may_sleep:
                LAPTOP.may_sleep = True
                log.warning("Tableside cannot keep this computer awake. Turn off sleep to play.")
            log.info("wakepy failed: %s", error)


def _hold(stack: ExitStack) -> None:
    from wakepy import keep

    # A Windows laptop with Modern Standby sleeps soon after its display does, whatever it is asked.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    stack.enter_context(mode(on_fail="error"))
