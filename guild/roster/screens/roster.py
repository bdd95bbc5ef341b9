"""Everybody's characters, and those who have left."""

from collections.abc import Mapping

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import facts_of
from guild.models import Character
from guild.roster.screens import badges

MOST_RETIRED = 24

# Each one's number and name, their player's seat, their level and their fate.
Retired = tuple[tuple[int, str, int, int, str], ...]


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Retired:
    gone = Character.objects.filter(guild=facts_of(snapshot).id, fate__in=("retired", "broken"))
    rows = gone.order_by("-left", "-number").values_list("number", "name", "seat", "level", "fate")
    return tuple(rows[:MOST_RETIRED])


def _view(snapshot: Snapshot, context: ViewContext, retired: Retired) -> Layout:
    facts, party = facts_of(snapshot), context.party
    stage: list[Region] = []
    for person in sorted(party.ring, key=lambda each: each.seat != context.viewer.seat):
        view = badges.roster_view(facts, context, person)
        cards = tuple(badges.card(facts, context, each) for each in facts.rosters[person.seat])
        stage.append(Leaf(f"guild-roster-{person.seat}", "guild/roster/roster.html:heading", view))
        stage.append(Stack(f"guild-cards-{person.seat}", cards, "grid"))
    archived = tuple(
        badges.roster_view(facts, context, person, "has left the guild")
        for person in party.departed
        if facts.rosters[person.seat]
    )
    named = tuple((n, name, party.name(seat), *rest) for n, name, seat, *rest in retired)
    base = "" if context.viewer.is_screen else context.base
    return Layout(
        (*stage, Leaf("guild-gone", "guild/roster/roster.html:gone", (base, named, archived)))
    )


ROSTER = Page("roster", "Rosters", _view, _fetch, kind="guild")
