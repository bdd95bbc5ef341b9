"""The backups that the data folder holds. `config.data.backups` makes and restores them."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

STAMP = "%Y-%m-%d_%H%M%S.%f"


class Backup(NamedTuple):
    name: str
    made: datetime
    reason: str
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def listed(reason: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"????-??-??_??????.??????_{reason}.sqlite3"))


def newest_first() -> list[Backup]:
    found = []
    for path in reversed(listed()):
        stamp, _, reason = path.stem.rpartition("_")
        try:
            made = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
            found.append(Backup(path.name, made, reason, path.stat().st_size))
        except (OSError, ValueError):
            # It has just been pruned, or only looks like one of ours.
            continue
    return found
