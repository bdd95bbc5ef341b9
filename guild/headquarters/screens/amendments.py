"""The latest changes to some house rules, shown under their editor."""

from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import guild_of
from guild.headquarters.actions.amendments import RULES, TITLES, RestoreDefaults, Rules
from guild.models import Amendment

MOST_SHOWN = 12


class ChangeRow(NamedTuple):
    number: int
    summary: str
    why: str
    author: str


class ChangesView(NamedTuple):
    document: str
    title: str
    # Newest first.
    changes: tuple[ChangeRow, ...]
    may_edit: bool
    # The part of the document that this editor can restore, and its name.
    rules: str
    restores: str


def changes(snapshot: Snapshot, viewer: Viewer, rules: Rules) -> Region:
    document, restores = RULES[rules]
    made = Amendment.objects.filter(guild=guild_of(snapshot).id, document=document)
    rows = made.order_by("-number").values_list("number", "summary", "why", "seat")[:MOST_SHOWN]
    name = snapshot.table.party.name
    told = tuple(ChangeRow(number, summary, why, name(seat)) for number, summary, why, seat in rows)
    view = ChangesView(
        document,
        TITLES[document],
        told,
        RestoreDefaults.why_not(snapshot, viewer) is None,
        rules,
        restores,
    )
    return Leaf("hq-changes", "guild/headquarters/parts.html:changes", view)
