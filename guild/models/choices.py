"""Field choices from plain enums. Rules cannot import Django, so they cannot use `TextChoices`."""

from collections.abc import Iterable
from enum import StrEnum


def choices(members: Iterable[StrEnum]) -> dict[str, str]:
    return {each.value: each.name.replace("_", " ").capitalize() for each in members}
