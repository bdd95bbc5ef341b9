"""The pages, and their links in the menu. Each `fetch` lays out nearly all of its page."""

from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Link, Region
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.headquarters.actions.motions import CountVotes, RaiseDispute, TakeSide
from guild.headquarters.rules.motions import MotionKind
from guild.headquarters.screens import house_rules, memorial, neighbourhood, spend
from guild.headquarters.screens.building import works
from guild.headquarters.screens.motions import motion_cards
from guild.headquarters.screens.picture import picture, standing
from guild.headquarters.screens.tabs import Query, as_fetched, chosen, headquarters_bar

# The commands that can decide a dispute. Only then do their entries have a verdict.
_DECIDING = (TakeSide.op, CountVotes.op)


def _disputes(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    people = () if RaiseDispute.why_not(snapshot, viewer) else snapshot.table.party.ring
    form = Leaf("hq-dispute", "guild/headquarters/motions.html:raise_one", people)
    return (*motion_cards(snapshot, viewer, MotionKind.DISPUTE), form)


_HEADQUARTERS = {
    "building": works,
    "rules": house_rules.editor,
    "disputes": _disputes,
    "memorial": memorial.wall,
}


class Tabbed(NamedTuple):
    tab: str
    body: tuple[Region, ...]


def _fetch_headquarters(snapshot: Snapshot, viewer: Viewer, query: Query) -> Tabbed:
    tab = chosen(query, _HEADQUARTERS)
    return Tabbed(tab, _HEADQUARTERS[tab](snapshot, viewer, query))


def _headquarters(snapshot: Snapshot, context: ViewContext, found: Tabbed) -> Layout:
    tab, body = found
    above = (picture(snapshot, context), standing(snapshot)) if tab == "building" else ()
    results = (entry for entry in snapshot.journal if entry.verdict and entry.audience is None)
    latest = next(results, None)
    ruling = context.result if tab == "disputes" and latest and latest.op in _DECIDING else ()
    return Layout(stage=(*headquarters_bar(context.viewer, tab), *above, *ruling, *body))


PAGES = (
    Page("headquarters", "Headquarters", _headquarters, _fetch_headquarters, KEY),
    Page("neighbourhood", "The neighbourhood", as_fetched, neighbourhood.fetch, KEY),
    Page("spend", "Spend", as_fetched, spend.fetch, KEY),
)

LINKS = (
    Link("spend", "Spend", "coins"),
    Link("headquarters", "HQ", "castle"),
)
