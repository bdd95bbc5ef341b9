"""Send only what is new inside a region: deflate, with a preset dictionary.

The dictionary is what the connection was last sent of that leaf, or else from the same macro; or
both, for a leaf that has changed shape as its neighbour did. So a template's fixed text goes once,
and after that only its values. Screens that have seen the same share the work, where compressing a
whole connection would cost each socket its own window.
"""

import zlib
from base64 import b64encode
from functools import lru_cache

from games.engine.regions import Leaf, Region
from games.table.screens.render import html_bytes, leaf_bytes

# A longer search for matches pays only in a long text, and a larger hash table never does.
_LEVEL, _LEVEL_IF_LONG, _LONG, _MEMORY_LEVEL = 3, 6, 1000, 5
MOST_SLOTS = 96
# A leaf whose length changes by more bytes than this has other markup, and not only other values.
_RESHAPED = 128
# Where a leaf goes in a stack's skeleton. No tag or escaped attribute can have this in it.
_GAP = b"<>"


@lru_cache(maxsize=256)
def _deflated(text: bytes, earlier: bytes) -> str:
    level = _LEVEL_IF_LONG if len(text) > _LONG else _LEVEL
    deflater = zlib.compressobj(level, zlib.DEFLATED, -zlib.MAX_WBITS, _MEMORY_LEVEL, 0, earlier)
    return b64encode(deflater.compress(text) + deflater.flush()).rstrip(b"=").decode()


class Deflater:
    """One connection's dictionaries. `inflating.js` keeps the same ones, in numbered slots."""

    __slots__ = ("_earlier", "_latest", "_slots")

    def __init__(self) -> None:
        self._earlier: list[bytes] = []
        # By a leaf's id or macro, least recently used first.
        self._slots: dict[str, int] = {}
        # By macro: the slot that it last filled.
        self._latest: dict[str, int] = {}

    def encode(self, region: Region, added: bool) -> str:
        """A leaf is one piece. A stack is a piece for its skeleton, and one for each leaf."""
        if isinstance(region, Leaf):
            # Most that are added, as the journal's are, never change: they share a slot.
            key = region.macro if added else region.id
            return self._piece(leaf_bytes(region), key, region.macro)
        leaves: list[Leaf] = []

        def gap(leaf: Leaf) -> bytes:
            leaves.append(leaf)
            return _GAP

        skeleton = self._piece(html_bytes(region, gap), "", "")
        return skeleton + "".join([self.encode(leaf, False) for leaf in leaves])

    def _piece(self, text: bytes, key: str, macro: str) -> str:
        """As `<slot:base64`; or `<slot,a,b:base64`, if its dictionary is in those slots."""
        slot, latest, earlier = self._slots.pop(key, None), self._latest.get(macro), self._earlier
        if slot is None:
            slot = self._free_slot()
            sources, dictionary = (",", b"") if latest is None else (f",{latest}", earlier[latest])
        elif latest is None or latest == slot or abs(len(text) - len(earlier[slot])) <= _RESHAPED:
            sources, dictionary = "", earlier[slot]
        else:
            sources, dictionary = f",{slot},{latest}", earlier[slot] + earlier[latest]
        self._slots[key] = self._latest[macro] = slot
        earlier[slot] = text
        return f"<{slot}{sources}:{_deflated(text, dictionary)}"

    def _free_slot(self) -> int:
        if len(self._earlier) == MOST_SLOTS:
            return self._slots.pop(next(iter(self._slots)))
        self._earlier.append(b"")
        return len(self._earlier) - 1
