"""What outlasts a game at its table: a saved premise, a world's chronicle."""

from typing import NamedTuple


class Keepsake(NamedTuple):
    """A small JSON document under a kind and a key. With an `owner`, only that seat sees it."""

    kind: str
    key: str
    json: str
    owner: int | None = None


def keepsakes_of(keepsakes: tuple[Keepsake, ...], kind: str, reader: int | None) -> list[Keepsake]:
    return [each for each in keepsakes if each.kind == kind and each.owner in (None, reader)]
