"""The versions of the file format."""

from collections.abc import Callable
from typing import Any

FORMAT = "tableside"

# Each turns the sections of one version into those of the next, in place, as plain lists and
# dicts. docs/data.md says how to add one.
UPGRADES: list[Callable[[dict[str, Any]], None]] = []


def current() -> int:
    return len(UPGRADES) + 1


def upgrade(sections: dict[str, Any], version: int) -> None:
    for step in UPGRADES[version - 1 :]:
        step(sections)
