"""Send only what is new inside a region: deflate, with a preset dictionary.

The dictionary is the last leaf that the connection was sent from the same macro, so a template's
fixed text goes once, and after that only its values. Screens that have seen the same share the
work, where compressing a whole connection would cost each socket its own time and its own window.
"""

import zlib
from base64 import b64encode
from functools import lru_cache

from games.engine.regions import Leaf, Region
from games.table.screens.render import html_bytes, leaf_bytes

# On a few kilobytes, a higher level or a larger hash table costs more than it saves.
_LEVEL, _MEMORY_LEVEL = 3, 5


@lru_cache(maxsize=256)
def _deflated(text: bytes, earlier: bytes) -> str:
    deflater = zlib.compressobj(_LEVEL, zlib.DEFLATED, -zlib.MAX_WBITS, _MEMORY_LEVEL, 0, earlier)
    return b64encode(deflater.compress(text) + deflater.flush()).rstrip(b"=").decode()


class Deflater:
    """One connection's dictionaries. `inflating.js` keeps the same ones, by number."""

    __slots__ = ("_earlier", "_numbers")

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._earlier: list[bytes] = []

    def encode(self, region: Region) -> str:
        """As `<number:base64`. A stack is seldom sent twice, so it has no number."""
        if not isinstance(region, Leaf):
            return f"<:{_deflated(html_bytes(region), b'')}"
        text, number = leaf_bytes(region), self._numbers.get(region.macro)
        if number is None:
            number = self._numbers[region.macro] = len(self._earlier)
            self._earlier.append(b"")
        earlier, self._earlier[number] = self._earlier[number], text
        return f"<{number}:{_deflated(text, earlier)}"
