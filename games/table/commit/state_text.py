"""A state as the JSON text that is stored, encoding again only the parts that have changed.

Large parts are padded with spaces to a round length, so that a small change seldom moves what
follows it. SQLite then overwrites the row in place, and writes only the pages that differ.
"""

from typing import Any, NamedTuple

from msgspec.json import encode

# A smaller dict is quicker to encode whole than key by key.
SPLIT_BYTES = 8192
PAD_BYTES = 1024


class Encoded(NamedTuple):
    value: Any
    # Its text, after its key, in pieces that it shares with its parts.
    pieces: list[bytes]
    size: int
    parts: dict[str, "Encoded"]

    @property
    def text(self) -> bytes:
        return b"".join(self.pieces)


def _room(size: int, earlier: Encoded | None) -> int:
    """The whole has hysteresis, because SQLite writes all of a row whose length has changed."""
    if earlier and size <= earlier.size <= size + size // 8:
        return earlier.size
    # Under a sixteenth more.
    return size + -size % (1 << size.bit_length() - 5)


def encoded(value: Any, earlier: Encoded | None, label: bytes = b"") -> Encoded:
    """`earlier` is whatever was in its place. A part is unchanged if it is the very same object."""
    parts: dict[str, Encoded] = {}
    if earlier and earlier.size > SPLIT_BYTES and value and type(value) is dict:
        pieces, known = [label, b"{"], earlier.parts
        for key, each in value.items():
            part = known.get(key)
            if part is None or part.value is not each:
                part = encoded(each, part, encode(key) + b":")
            parts[key] = part
            pieces += part.pieces
            pieces.append(b",")
        pieces[-1] = b"}"
    else:
        pieces = [label + encode(value)]
    size = sum(map(len, pieces))
    if size > PAD_BYTES and (padding := _room(size, None if label else earlier) - size):
        pieces.append(b" " * padding)
        size += padding
    return Encoded(value, pieces, size, parts)
