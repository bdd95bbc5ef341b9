"""The whole chronicle of a table's world, a page at a time."""

from collections.abc import Mapping
from typing import NamedTuple

from django.core.paginator import Paginator

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.models import TableKeepsake
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from games.zero.rules import world
from games.zero.screens.frame_views import WORLD

PER_PAGE = 20
TABS = {"": (world.LEGEND, world.LORE), "characters": (world.LEGEND,), "lore": (world.LORE,)}


class Folio(NamedTuple):
    tab: str
    page: int
    pages: int
    newer: int | None
    older: int | None
    # Each entry's kind, key and document.
    entries: tuple[tuple[str, str, str], ...]


class EntryView(NamedTuple):
    kind: str
    key: str
    entry: world.Legend | world.Lore
    may_edit: bool
    may_strike: bool
    # For editing a legend: each passage's key, text and writers.
    passages: tuple[tuple[str, str, str], ...] = ()


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Folio:
    tab = query["show"] if query.get("show") in TABS else ""
    kept = TableKeepsake.objects.filter(table=snapshot.table.id, kind__in=TABS[tab])
    rows = kept.order_by("-number", "-pk").values_list("kind", "key", "json")
    page = Paginator(rows, PER_PAGE).get_page(query.get("page"))
    return Folio(
        tab,
        page.number,
        page.paginator.num_pages,
        page.previous_page_number() if page.has_previous() else None,
        page.next_page_number() if page.has_next() else None,
        tuple(page),
    )


def _entry(kind: str, key: str, document: str, viewer: Viewer) -> Leaf:
    if kind == world.LORE:
        lore = world.Lore.model_validate_json(document)
        view = EntryView(kind, key, lore, lore.editable_by(viewer), viewer.is_gm)
        return Leaf(f"chronicle-{key}", "games/zero/world.html:lore", view)
    legend = world.Legend.model_validate_json(document)
    view = EntryView(kind, key, legend, viewer.is_gm, viewer.is_gm, legend.passages())
    return Leaf(f"chronicle-{key}", "games/zero/world.html:legend", view)


def _view(snapshot: Snapshot, context: ViewContext, folio: Folio) -> Layout:
    viewer, address = context.viewer, f"{context.base}world/"
    entries = context.once(
        ("zero.chronicle", viewer),
        folio,
        lambda: tuple(_entry(*each, viewer) for each in folio.entries),
    )
    head = Leaf("world", "games/zero/world.html:head", (address, folio.tab, not viewer.is_screen))
    foot = Leaf("world-foot", "games/zero/world.html:foot", (address, *folio[:-1], bool(entries)))
    return Layout(stage=(head, *entries, foot), links=WORLD)


WORLD_PAGE = Page("world", "The world", _view, _fetch, kind="zero")
