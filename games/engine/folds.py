"""Regions in a `<details>`, so that each is patched by itself. `ui.fold` does it inside a leaf."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.engine.regions import Leaf, Region, Stack


def fold(name: str, heading: Leaf, regions: tuple[Region, ...], css: str = "") -> Stack:
    summary = Stack(f"{name}-summary", (heading,), "", "summary")
    return Stack(name, (summary, Stack(f"{name}-inside", regions, "column")), css, "details")


def secret(name: str, title: str, regions: tuple[Region, ...], css: str = "") -> Stack:
    """Covered until it is opened, because other people can see the screen."""
    heading = Leaf(f"{name}-cover", "games/table/folds.html:cover", title)
    return fold(name, heading, regions, f"card secret {css}".rstrip())


def unloaded(details: Stack, group: str = "") -> Stack:
    """A fold that the panel with its id fills while it is open. A group has one open at most."""
    waiting = Leaf(f"{details.id}-loading", "games/table/folds.html:loading")
    marks = (("data-panel", ""), ("name", group))
    return replace(_holding(details, (waiting,)), attributes=details.attributes + marks)


def loaded(region: Region, contents: Mapping[str, tuple[Region, ...]]) -> Region:
    """The region, with these contents in the folds that they are named after."""
    if isinstance(region, Leaf):
        return region
    if region.id in contents:
        return _holding(region, contents[region.id])
    return replace(region, children=tuple(loaded(each, contents) for each in region.children))


def _holding(details: Stack, regions: tuple[Region, ...]) -> Stack:
    summary, inside = details.children
    assert isinstance(inside, Stack)
    return replace(details, children=(summary, replace(inside, children=regions)))
