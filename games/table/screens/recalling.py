"""Work out the drawing that a browser already has, so that a new connection sends only the rest.

It lists each stack on its page as the stack's fingerprint followed by its children's, with a dot
between stacks. The server keeps nothing, so this works after any sleep, and on any worker.
"""

from msgspec.structs import replace

from games.engine.regions import Leaf, Region, Stack
from games.table.screens.render import FINGERPRINT_LENGTH, fingerprint

# Stands for a region that the screen no longer has, or that has changed. No region has its id.
_OUTDATED = Leaf("", "")


def recalled(drawing: Stack, listed: str) -> Region:
    """`drawing`, less what is not listed, and in the order of the list."""
    size = FINGERPRINT_LENGTH
    stacks = {
        each[:size]: [each[at : at + size] for at in range(size, len(each), size)]
        for each in listed.split(".")
    }
    return _as_listed(drawing, stacks) if fingerprint(drawing) in stacks else _OUTDATED


def _as_listed(region: Region, stacks: dict[str, list[str]]) -> Region:
    if isinstance(region, Leaf):
        return region
    current = {fingerprint(child): child for child in region.children}
    children = (current.pop(each, _OUTDATED) for each in stacks.get(fingerprint(region), ()))
    return replace(region, children=tuple(_as_listed(child, stacks) for child in children))
