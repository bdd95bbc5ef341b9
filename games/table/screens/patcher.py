"""What one connection's browser has, and the patch that brings it up to date."""

from collections.abc import Mapping

from games.engine.regions import Region, Stack
from games.table.screens import diff
from games.table.screens.deflating import Deflater
from games.table.screens.recalling import recalled

# The fields of a connection's query: the fingerprints on its page, and whether it can inflate.
HAS, INFLATES = "has", "inflates"


class Patcher:
    __slots__ = ("_drawn", "_encode", "_listed")

    def __init__(self, query: Mapping[str, str]) -> None:
        self._listed = query.get(HAS, "")
        self._encode = Deflater().encode if INFLATES in query else diff.plain
        self._drawn: Region | None = None

    def patch(self, drawing: Stack) -> list[diff.Patch] | None:
        """None if there is nothing to say. The first is a list, even if the page is up to date."""
        drawn, listed = self._drawn, self._listed
        found = diff.patches(drawn or recalled(drawing, listed), drawing, self._encode)
        self._drawn, self._listed = drawing, ""
        return found if found or drawn is None else None
