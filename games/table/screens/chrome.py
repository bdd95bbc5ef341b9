"""What surrounds a game on every live screen. It changes rarely, so it is built rarely."""

from functools import cache, lru_cache
from typing import NamedTuple

from django.conf import settings

from games.engine.memo import interned
from games.engine.people import Person, Viewer
from games.engine.regions import Layout, Leaf, Link, Panel, Region, Stack
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.screens import panels
from games.table.screens.claims import ClaimsView, claims_view
from games.table.screens.page_request import PageRequest


class BarView(NamedTuple):
    base: str
    table: str
    game: str
    page: str
    me: Person | None
    is_gm: bool
    gm: str


class NoticesView(NamedTuple):
    # The player being acted for, and the way back.
    acting_for: str
    way_back: str
    claims: ClaimsView


class MenuView(NamedTuple):
    base: str
    page: str
    manual: str
    links: tuple[Link, ...]
    # Each panel's id, title and icon: the game's own, and those that every table has.
    panels: tuple[tuple[str, str, str], ...]
    common: tuple[tuple[str, str, str], ...]


class Chrome(NamedTuple):
    css: str
    attributes: tuple[tuple[str, str], ...]
    top: tuple[Region, ...]
    panels: tuple[Panel, ...]
    invite: Leaf
    foot: Leaf
    pause: Leaf


@cache
def _manual_page(kind: str) -> str:
    return kind if (settings.MANUAL_DIR / f"{kind}.md").exists() else "table"


def chrome(
    snapshot: Snapshot, page_request: PageRequest, viewer: Viewer, online: frozenset[int]
) -> Chrome:
    table, party = snapshot.table, snapshot.table.party
    role = "screen" if viewer.is_screen else "gm" if viewer.is_gm else "player"
    playing = [snapshot.game.rules] if snapshot.game else []
    kinds = dict.fromkeys([REGISTRY.offered[table.kind], *playing])
    stylesheets = tuple(filter(None, (each.stylesheet for each in (snapshot.tools.rules, *kinds))))
    has_gm, acting = REGISTRY.has_gm(snapshot), viewer.seat != viewer.reader
    me = None if viewer.seat is None else party.seated[viewer.seat]
    bar = BarView(
        page_request.base,
        table.name,
        REGISTRY.offered[table.kind].title,
        page_request.page.title if page_request.page else "",
        me,
        viewer.is_gm and has_gm,
        party.name(party.chair) if has_gm else "",
    )
    notices = NoticesView(
        me.name if me and acting else "",
        f"/t/{table.slug}/" if acting else "",
        claims_view(snapshot, viewer),
    )
    return Chrome(
        css=interned(" ".join(["app", f"for-{role}", *(f"game-{kind.key}" for kind in kinds)])),
        attributes=(
            ("data-owner", f"{table.slug}/{viewer.reader}/{viewer.seat}"),
            ("data-acting-for", str(viewer.seat) if acting else ""),
        ),
        top=(
            interned(Leaf("styles", "games/table/chrome.html:styles", stylesheets)),
            Leaf("bar", "games/table/chrome.html:bar", bar),
            interned(Leaf("notices", "games/table/chrome.html:notices", notices)),
        ),
        panels=panels.panels(snapshot, page_request, viewer, online),
        invite=interned(
            Leaf("welcome", "games/table/invite.html:card", panels.invite_view(table, page_request))
        ),
        foot=Leaf("journal-foot", "games/table/journal.html:foot", page_request.base),
        pause=interned(
            Leaf("pause", "games/table/chrome.html:pause", (table.paused, not viewer.is_screen))
        ),
    )


def menu(page_request: PageRequest, kind: str, own: Layout, common: tuple[Panel, ...]) -> Leaf:
    def listed(sheets: tuple[Panel, ...]) -> tuple[tuple[str, str, str], ...]:
        return interned(tuple((each.id, each.title, each.icon) for each in sheets if each.icon))

    page, manual = page_request.page.name if page_request.page else "", _manual_page(kind)
    view = MenuView(page_request.base, page, manual, own.links, listed(own.panels), listed(common))
    return Leaf("menu", "games/table/chrome.html:menu", view)


@lru_cache(maxsize=256)
def _empty_dialog(name: str, title: str) -> tuple[Leaf, str, tuple[tuple[str, str], ...]]:
    head = Leaf(f"{name}-head", "games/table/chrome.html:sheet_head", title)
    return head, f"{name}-body", (("aria-label", title),)


def dialog(panel: Panel) -> Stack:
    head, body, label = _empty_dialog(panel.id, panel.title)
    children = (head, Stack(body, panel.regions, "sheet-body"))
    return Stack(panel.id, children, "sheet", "dialog", label)
