"""Founding the guild, and changing what was agreed."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Region
from games.engine.view_context import Sight
from games.table.actions.creation import NAMELESS_FOUNDER
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.campaign.actions.charter import LARGEST_ROSTER, MoveInLine, SetStipend
from guild.campaign.selectors.state import facts_of
from guild.roster.actions.drafting import Deal
from guild.roster.screens import badges


class CharterView(NamedTuple):
    # Empty on the shared screen, which has no controls.
    base: str
    name: str
    roster_size: int
    sizes: tuple[int, ...]
    extra_places: int
    stipend: bool
    # Why this viewer cannot change it just now.
    stipend_fixed: str | None
    may_reorder: bool
    # Who runs the next job, and the ones after it.
    gms: tuple[Person, ...]
    races: int
    classes: int


def _charter(snapshot: Snapshot, sight: Sight) -> Region:
    facts, watching = facts_of(snapshot), sight.viewer.is_screen
    view = CharterView(
        "" if watching else sight.base,
        snapshot.table.name,
        facts.base_roster_size,
        tuple(range(1, LARGEST_ROSTER + 1)),
        facts.house.benefits.extra_places,
        facts.stipend_now,
        SetStipend.barred(snapshot, sight.viewer),
        MoveInLine.obstacle(snapshot, sight.viewer) is None,
        tuple(sight.party.seated[seat] for seat in facts.waiting(sight.party)),
        sum(bool(row.weight) for row in facts.rookie_tables.races),
        sum(bool(row.weight) for row in facts.rookie_tables.classes),
    )
    return Leaf(
        "guild-charter",
        f"guild/campaign/charter.html:{'proclaimed' if watching else 'terms'}",
        view,
    )


def introduction(sight: Sight) -> tuple[Region, ...]:
    """Ask the founder's name, until they give one. Everyone else gave theirs to join."""
    seat = sight.viewer.seat
    if seat is None or sight.party.name(seat) != NAMELESS_FOUNDER:
        return ()
    return (Leaf("guild-founder", "guild/campaign/charter.html:founder", seat),)


def founding(snapshot: Snapshot, sight: Sight) -> Layout:
    stage = (_charter(snapshot, sight), Leaf("guild-primer", "guild/campaign/charter.html:primer"))
    begin = Leaf(
        "guild-begin", "guild/campaign/charter.html:begin", Deal.obstacle(snapshot, sight.viewer)
    )
    dock = () if sight.viewer.is_screen else (begin,)
    return Layout(stage, badges.cast(facts_of(snapshot), sight), dock, gathering=True)


CHARTER = Page(
    "charter",
    "Charter",
    lambda snapshot, sight, _: Layout((_charter(snapshot, sight),)),
    kind="guild",
)
