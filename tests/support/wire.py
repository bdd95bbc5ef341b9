"""A browser's side of the patches: listing what its page has, and inflating what it is sent."""

import re
import zlib
from base64 import b64decode

_FINGERPRINT = re.compile(r' data-v="([^"]*)"')
_PIECE = re.compile(r"<(\d+)(,[\d,]*)?:([^<]*)")


def fingerprints(app):
    """Of a `Node`, in the form that a connection's query takes."""
    return ".".join(_stacks(app))


def _stacks(node):
    regions = [each for each in node.children if _FINGERPRINT.search(getattr(each, "opening", ""))]
    if regions:
        yield "".join(_FINGERPRINT.search(each.opening)[1] for each in (node, *regions))
    for each in regions:
        yield from _stacks(each)


class Inflater:
    def __init__(self):
        self._earlier = {}

    def __call__(self, patches):
        return [[id, self._inflated(content)] for id, content in patches]

    def _inflated(self, content):
        if isinstance(content, list):
            return [self._inflated(child) for child in content]
        if not (isinstance(content, str) and _PIECE.match(content)):
            return content
        first, *leaves = [self._piece(*each) for each in _PIECE.findall(content)]
        return re.sub("<>", lambda gap: leaves.pop(0), first) if leaves else first

    def _piece(self, slot, sources, data):
        slots = sources[1:].split(",") if sources else [slot]
        dictionary = b"".join(self._earlier.get(each, b"") for each in slots)
        inflater = zlib.decompressobj(-zlib.MAX_WBITS, dictionary)
        self._earlier[slot] = inflater.decompress(b64decode(data + "=="))
        return self._earlier[slot].decode()
