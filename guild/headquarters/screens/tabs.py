"""Tabs, and the query strings that choose them."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Region
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot

Query = Mapping[str, str]


class Tab(NamedTuple):
    title: str
    icon: str
    href: str
    current: bool


class TabBar(NamedTuple):
    # Its element's id and CSS class are made from this.
    key: str
    label: str
    tabs: tuple[Tab, ...]


def as_fetched(snapshot: Snapshot, context: ViewContext, layout: Layout) -> Layout:
    """The `view` of a page whose `fetch` lays it all out."""
    return layout


def link(**parts: object) -> str:
    return "?" + urlencode({name: part for name, part in parts.items() if part not in (None, "")})


def number_in(query: Query, name: str) -> int | None:
    given = query.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 10 else None


def chosen(query: Query, titles: Mapping[str, object], name: str = "tab") -> str:
    """The key that the query names, or else the first."""
    return query[name] if query.get(name) in titles else next(iter(titles))


def bar(viewer: Viewer, view: TabBar) -> tuple[Region, ...]:
    if viewer.is_screen:
        return ()
    return (Leaf(f"hq-tabs-{view.key}", "guild/headquarters/parts.html:tabs", view),)


_HEADQUARTERS = {
    "building": ("Building", "castle", "../headquarters/"),
    "neighbourhood": ("Neighbourhood", "users", "../neighbourhood/"),
    "rules": ("House rules", "scroll-text", "../headquarters/?tab=rules"),
    "disputes": ("Disputes", "scale", "../headquarters/?tab=disputes"),
    "memorial": ("Memorial", "flame", "../headquarters/?tab=memorial"),
}


def headquarters_bar(viewer: Viewer, current: str) -> tuple[Region, ...]:
    tabs = tuple(Tab(*tab, key == current) for key, tab in _HEADQUARTERS.items())
    return bar(viewer, TabBar("headquarters", "Headquarters", tabs))
