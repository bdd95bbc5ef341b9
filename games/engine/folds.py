"""Regions in a `<details>`, so that each is patched by itself. `ui.fold` does it inside a leaf."""

from games.engine.regions import Leaf, Region, Stack


def fold(name: str, heading: Leaf, regions: tuple[Region, ...], css: str = "") -> Stack:
    summary = Stack(f"{name}-summary", (heading,), "", "summary")
    return Stack(name, (summary, Stack(f"{name}-inside", regions, "column")), css, "details")


def secret(name: str, title: str, regions: tuple[Region, ...], css: str = "") -> Stack:
    """Covered until it is opened, because other people can see the screen."""
    heading = Leaf(f"{name}-cover", "games/table/folds.html:cover", title)
    return fold(name, heading, regions, f"card secret {css}".rstrip())
