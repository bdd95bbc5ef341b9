"""Turn regions into HTML, and two drawings of a screen into the patch between them."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, TypeAlias

from django.template import engines
from markupsafe import escape

from games.rules.regions import Leaf, Region, Stack

# [id, html] morphs an element. [id, [child, ...]] sets its children, each an id or new HTML.
Patch: TypeAlias = tuple[str, str | list[str]]


@cache
def _macro(name: str) -> Callable[[Hashable], str]:
    path, macro = name.split(":")
    backend: Any = engines["jinja2"]
    found: Callable[[Hashable], str] = getattr(backend.env.get_template(path).module, macro)
    return found


@lru_cache(maxsize=2048)
def _leaf(leaf: Leaf) -> str:
    return f'<div id="{escape(leaf.id)}" class="leaf">{_macro(leaf.macro)(leaf.view)}</div>'


def html(region: Region) -> str:
    if isinstance(region, Leaf):
        return _leaf(region)
    pairs = (("id", region.id), ("class", region.css), *region.attributes)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in pairs)
    return f"<{region.tag}{attributes}>{''.join(map(html, region.children))}</{region.tag}>"


def patches(old: Region | None, new: Region) -> list[Patch]:
    found: list[Patch] = []
    _compare(old, new, found)
    return found


def _compare(old: Region | None, new: Region, found: list[Patch]) -> None:
    if not (isinstance(old, Stack) and isinstance(new, Stack) and old[2:] == new[2:]):
        if old != new:
            found.append((new.id, html(new)))
        return
    before = {child.id: child for child in old.children}
    order = []
    for child in new.children:
        was = before.get(child.id)
        order.append(html(child) if was is None else child.id)
        if was is not child and was is not None:
            _compare(was, child, found)
    if order != list(before):
        found.append((new.id, order))
