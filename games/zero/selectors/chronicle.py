"""A page of a world's chronicle."""

from collections.abc import Mapping
from typing import NamedTuple

from django.core.paginator import Paginator

from games.engine.keepsakes import Keepsake
from games.engine.people import Viewer
from games.models import TableKeepsake
from games.table.commit.snapshot import Snapshot
from games.zero.rules import world

PER_PAGE = 20
TABS = {
    "": (world.LEGEND, world.LORE, world.EVENING),
    "characters": (world.LEGEND,),
    "lore": (world.LORE,),
    "evenings": (world.EVENING,),
}


class Paging(NamedTuple):
    page: int
    pages: int
    newer: int | None
    older: int | None


class ChroniclePage(NamedTuple):
    tab: str
    paging: Paging
    entries: tuple[Keepsake, ...]


def chronicle_page(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> ChroniclePage:
    tab = query["show"] if query.get("show") in TABS else ""
    kept = TableKeepsake.objects.filter(table=snapshot.table.id, kind__in=TABS[tab])
    rows = kept.order_by("-number", "-pk").values_list("kind", "key", "json")
    page = Paginator(rows, PER_PAGE).get_page(query.get("page"))
    paging = Paging(
        page.number,
        page.paginator.num_pages,
        page.previous_page_number() if page.has_previous() else None,
        page.next_page_number() if page.has_next() else None,
    )
    return ChroniclePage(tab, paging, tuple(Keepsake(*row) for row in page))
