"""Turn regions into HTML. Each has a fingerprint, by which a browser can say what it has."""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

from django.template import engines
from markupsafe import escape

from games.engine.regions import Leaf, Region

FINGERPRINT_LENGTH = 5
_FINGERPRINT = b' data-v="'


@cache
def _macro(name: str) -> Callable[[Hashable], str]:
    path, macro = name.split(":")
    backend: Any = engines["jinja2"]
    found: Callable[[Hashable], str] = getattr(backend.env.get_template(path).module, macro)
    return found


def _fingerprinted(start: str, rest: str) -> bytes:
    """Kept as UTF-8: one curly quote would double the memory of a string."""
    first, last = start.encode(), rest.encode()
    checksum = urlsafe_b64encode(crc32(last, crc32(first)).to_bytes(4))
    return b'%b%b%b"%b' % (first, _FINGERPRINT, checksum[:FINGERPRINT_LENGTH], last)


@lru_cache(maxsize=2048)
def leaf_bytes(leaf: Leaf) -> bytes:
    content = str.strip(_macro(leaf.macro)(leaf.view))
    return _fingerprinted(f'<div id="{escape(leaf.id)}" class="leaf"', f">{content}</div>")


@lru_cache(maxsize=512)
def _opening(name: str, css: str, tag: str, attributes: tuple[tuple[str, str], ...]) -> bytes:
    pairs = (("id", name), ("class", css), *attributes)
    listed = "".join(f' {key}="{escape(value)}"' for key, value in pairs)
    return _fingerprinted(f"<{tag}{listed}", ">")


def html_bytes(region: Region, leaf: Callable[[Leaf], bytes] = leaf_bytes) -> bytes:
    if isinstance(region, Leaf):
        return leaf(region)
    opening = _opening(region.id, region.css, region.tag, region.attributes)
    inside = b"".join([html_bytes(child, leaf) for child in region.children])
    return b"%b%b</%b>" % (opening, inside, region.tag.encode())


def html(region: Region) -> str:
    return html_bytes(region).decode()


def fingerprint(region: Region) -> str:
    """Of all of a leaf; or of a stack's opening tag, since its children have their own."""
    if isinstance(region, Leaf):
        text = leaf_bytes(region)
    else:
        text = _opening(region.id, region.css, region.tag, region.attributes)
    start = text.index(_FINGERPRINT) + len(_FINGERPRINT)
    return text[start : start + FINGERPRINT_LENGTH].decode()
