"""Between adventures: the headquarters, what there is to do, and who runs the next job."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import Sight
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.briefing import Post
from guild.adventure.screens import payday
from guild.campaign.selectors.state import Facts, facts_of
from guild.headquarters.screens.motions import open_motions
from guild.headquarters.screens.picture import picture, standing
from guild.roster.screens import badges, draft


class NextJob(NamedTuple):
    base: str
    due: Person
    mine: bool
    # Why the viewer cannot post one.
    obstacle: str | None


class Request(NamedTuple):
    """A player's wish to dismiss a character."""

    character: int
    name: str
    player: str
    waiting_for: tuple[str, ...]
    # None on the shared screen.
    agreed: bool | None
    is_gm: bool


def _dismissals(facts: Facts, sight: Sight) -> tuple[Region, ...]:
    viewer, party = sight.viewer, sight.party
    return tuple(
        Leaf(
            f"guild-dismissal-{each.number}",
            "guild/campaign/downtime.html:dismissal",
            Request(
                each.number,
                each.name,
                party.name(each.seat),
                tuple(person.name for person in party.ring if person.seat not in each.dismissal),
                None if viewer.is_screen else viewer.seat in each.dismissal,
                viewer.is_gm,
            ),
        )
        for each in facts.living(party)
        if each.dismissal
    )


def layout(snapshot: Snapshot, sight: Sight) -> Layout:
    facts, viewer = facts_of(snapshot), sight.viewer
    ceremony, requests = (
        payday.ceremony(snapshot, sight),
        open_motions(snapshot, sight) + _dismissals(facts, sight),
    )
    house, cast = (picture(snapshot, sight), standing(snapshot)), badges.cast(facts, sight)
    if viewer.seat is None:
        if ceremony:
            return Layout(ceremony)
        latest = snapshot.latest_play
        news = sight.result if latest and latest.verdict else ()
        return Layout((Stack("guild-hall", (*news, *requests, *house), "guild-hall"),), cast)
    cards = tuple(badges.card(facts, sight, each) for each in facts.rosters[viewer.seat])
    own = (*badges.naming(facts, sight), Stack("guild-own", cards, "grid"))
    stage = (
        *ceremony,
        *requests,
        *(() if viewer.is_gm else own),
        *house,
        Leaf("guild-errands", "guild/campaign/downtime.html:errands", (sight.base, facts.downtime)),
        *(own if viewer.is_gm else ()),
        *draft.undo(snapshot, sight),
    )
    return Layout(stage, cast, _dock(snapshot, sight))


def _dock(snapshot: Snapshot, sight: Sight) -> tuple[Region, ...]:
    """Free places come first, but an absent player's must not hold up the next job."""
    due = sight.party.seated[facts_of(snapshot).waiting(sight.party)[0]]
    obstacle = Post.obstacle(snapshot, sight.viewer)
    upcoming = NextJob(sight.base, due, due.seat == sight.viewer.seat, obstacle)
    recruit = draft.offer(snapshot, sight)
    if not recruit:
        return (Leaf("guild-next", "guild/campaign/downtime.html:next", upcoming),)
    if obstacle:
        return recruit
    later = Leaf("guild-recruit-later", "guild/campaign/downtime.html:later", sight.base)
    return (Stack("guild-next-steps", (*recruit, later), "guild-step"),)
