"""The pages, and their links in the menu. Each `fetch` lays out nearly all of its page."""

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Link, Region
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.headquarters.actions.motions import RULINGS
from guild.headquarters.screens import house_rules, memorial, neighbourhood, spend
from guild.headquarters.screens.building import works
from guild.headquarters.screens.motions import motion_cards
from guild.headquarters.screens.picture import picture, standing
from guild.headquarters.screens.tabs import Query, Tab, bar, chosen, headquarters_bar, link
from guild.ledger.screens import chronicle
from guild.ledger.screens.statement import statement

_LEDGER = {
    "statement": ("Statement", "coins", statement),
    "charts": ("Charts", "chart-line", chronicle.charts),
    "adventures": ("Adventures", "map", chronicle.adventures),
}


def _disputes(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    people = () if viewer.is_screen else snapshot.table.party.ring
    form = Leaf("hq-dispute", "guild/headquarters/motions.html:raise_one", people)
    return (*motion_cards(snapshot, viewer, "dispute"), form)


_HEADQUARTERS = {
    "building": works,
    "rules": house_rules.editor,
    "disputes": _disputes,
    "memorial": memorial.wall,
}

Tabbed = tuple[str, tuple[Region, ...]]


def _fetch_headquarters(snapshot: Snapshot, viewer: Viewer, query: Query) -> Tabbed:
    tab = chosen(query, _HEADQUARTERS)
    return tab, _HEADQUARTERS[tab](snapshot, viewer, query)


def _headquarters(snapshot: Snapshot, context: ViewContext, found: Tabbed) -> Layout:
    tab, body = found
    above = (picture(snapshot, context), standing(snapshot)) if tab == "building" else ()
    verdicts = (line.verdict for line in snapshot.journal if line.audience is None)
    latest = next(filter(None, verdicts), "")
    ruling = context.result if tab == "disputes" and latest in RULINGS.values() else ()
    return Layout(stage=(*headquarters_bar(context.viewer, tab), *above, *ruling, *body))


def _fetch_ledger(snapshot: Snapshot, viewer: Viewer, query: Query) -> Layout:
    tab = chosen(query, _LEDGER)
    tabs = tuple(
        Tab(title, icon, link(tab=key), key == tab) for key, (title, icon, _) in _LEDGER.items()
    )
    return Layout(stage=(*bar(viewer, "Ledger", tabs), *_LEDGER[tab][2](snapshot, viewer, query)))


def _as_fetched(snapshot: Snapshot, context: ViewContext, layout: Layout) -> Layout:
    return layout


PAGES = (
    Page("headquarters", "Headquarters", _headquarters, _fetch_headquarters, "guild"),
    Page("neighbourhood", "The neighbourhood", _as_fetched, neighbourhood.fetch, "guild"),
    Page("spend", "Spend", _as_fetched, spend.fetch, "guild"),
    Page("ledger", "The ledger", _as_fetched, _fetch_ledger, "guild"),
)

LINKS = (
    Link("spend", "Spend", "coins"),
    Link("headquarters", "HQ", "castle"),
    Link("ledger", "Ledger", "book-open-text"),
)
