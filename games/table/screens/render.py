"""Turn regions into HTML."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any

from django.template import engines
from markupsafe import escape

from games.engine.regions import Leaf, Region


@cache
def _macro(name: str) -> Callable[[Hashable], str]:
    path, macro = name.split(":")
    backend: Any = engines["jinja2"]
    found: Callable[[Hashable], str] = getattr(backend.env.get_template(path).module, macro)
    return found


@lru_cache(maxsize=2048)
def _leaf(leaf: Leaf) -> str:
    content = str.strip(_macro(leaf.macro)(leaf.view))
    return f'<div id="{escape(leaf.id)}" class="leaf">{content}</div>'


@lru_cache(maxsize=512)
def _opening(name: str, css: str, tag: str, attributes: tuple[tuple[str, str], ...]) -> str:
    pairs = (("id", name), ("class", css), *attributes)
    return f"<{tag}" + "".join(f' {key}="{escape(value)}"' for key, value in pairs) + ">"


def html(region: Region) -> str:
    if isinstance(region, Leaf):
        return _leaf(region)
    name, children, css, tag, attributes = region
    return f"{_opening(name, css, tag, attributes)}{''.join(map(html, children))}</{tag}>"
