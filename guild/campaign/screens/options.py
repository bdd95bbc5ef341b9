"""The rows of a `<select>`, or of a group of chips."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=int | str)


class Option(NamedTuple):
    value: int | str
    label: str


def options(labels: Mapping[K, str]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())
