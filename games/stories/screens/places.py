"""Where the shelf and the editor are, given a table's base path."""

from collections.abc import Mapping
from urllib.parse import urlencode

from games.engine.regions import Link
from games.stories.rules.collection import OutlineRef

SHELF_LINK = Link("adventures", "Adventures", "library-big")


def shelf_url(base: str) -> str:
    return f"{base}{SHELF_LINK.page}/"


def query(ref: OutlineRef, scene: str = "") -> str:
    fields = {"key": ref.key, "own": "1" if ref.own else "", "scene": scene}
    return "?" + urlencode({name: value for name, value in fields.items() if value})


def ref_in(fields: Mapping[str, str]) -> OutlineRef:
    return OutlineRef(key=fields.get("key", ""), own=fields.get("own") == "1")


def editor_url(base: str, ref: OutlineRef, scene: str = "") -> str:
    """A ready-made adventure is shown there to be read."""
    return f"{base}adventure/{query(ref, scene)}"


def newest_url(base: str) -> str:
    """Leads to the adventure that was saved last, for a button that makes one."""
    return f"{shelf_url(base)}newest/"
