"""Everybody's characters, and those who have left."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.campaign.selectors.loading import departed
from guild.campaign.selectors.state import guild_of
from guild.roster.rules.fates import Fate
from guild.roster.screens import badges
from guild.roster.screens.badges import RosterView

MOST_RETIRED = 24


class Heading(NamedTuple):
    base: str
    roster: RosterView


class Retiree(NamedTuple):
    number: int
    name: str
    player: str
    level: int
    broke_down: bool


class Gone(NamedTuple):
    base: str
    retired: tuple[Retiree, ...]
    # The rosters of members who have left.
    archived: tuple[RosterView, ...]


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> tuple[Retiree, ...]:
    gone = departed(guild_of(snapshot).id, (Fate.RETIRED, Fate.BROKEN), MOST_RETIRED)
    player = snapshot.table.party.name
    return tuple(
        Retiree(row.number, row.name, player(row.seat), row.level, row.fate == Fate.BROKEN)
        for row in gone
    )


def _view(snapshot: Snapshot, context: ViewContext, retired: tuple[Retiree, ...]) -> Layout:
    guild, party, base = guild_of(snapshot), context.party, badges.link_base(context)
    stage: list[Region] = []
    for person in sorted(party.ring, key=lambda each: each.seat != context.viewer.seat):
        view = Heading(base, badges.roster_view(guild, person, context.online, most=0))
        cards = badges.cards(guild, context, person.seat)
        stage.append(Leaf(f"guild-roster-{person.seat}", "guild/roster/roster.html:heading", view))
        stage.append(Stack(f"guild-cards-{person.seat}", cards, "grid"))
    archived = tuple(
        badges.roster_view(guild, person, context.online, "has left the guild")
        for person in party.departed
        if guild.rosters[person.seat]
    )
    gone = Leaf("guild-gone", "guild/roster/roster.html:gone", Gone(base, retired, archived))
    return Layout((*stage, gone))


ROSTER = Page("roster", "Rosters", _view, _fetch, kind=KEY)
