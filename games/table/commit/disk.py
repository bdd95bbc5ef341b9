"""Stop storing before the disk is full, while there is still room to put things right."""

import shutil
import time
from functools import lru_cache

from django.conf import settings
from django.db import connection

from games import limits
from games.engine.refusal import Refusal

NEARLY_FULL = (
    "The host’s disk is nearly full, so nothing more can be stored. "
    "Play goes on as soon as the host makes room on it."
)


@lru_cache(maxsize=1)
def _spare(second: int) -> float:
    """Cached by the second, because every tap asks. PostgreSQL's disk cannot be seen from here."""
    if connection.vendor != "sqlite":
        return float("inf")
    try:
        return shutil.disk_usage(settings.DATA_DIR).free - limits.FREE_DISK_BYTES
    except OSError:
        return float("inf")


def has_room(needed: int = 0) -> bool:
    return _spare(int(time.monotonic())) >= needed


def require_room(needed: int = 0) -> None:
    if not has_room(needed):
        raise Refusal(NEARLY_FULL)
