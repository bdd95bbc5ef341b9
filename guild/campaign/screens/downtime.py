"""Between adventures: the headquarters, what there is to do, and who runs the next job."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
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
    why_not: str | None


class Request(NamedTuple):
    """A player's wish to dismiss a character."""

    character: int
    name: str
    player: str
    waiting_for: tuple[str, ...]
    # None on the shared screen.
    agreed: bool | None
    is_gm: bool


def _dismissals(facts: Facts, context: ViewContext) -> tuple[Region, ...]:
    viewer, party = context.viewer, context.party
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


def layout(snapshot: Snapshot, context: ViewContext) -> Layout:
    facts, viewer = facts_of(snapshot), context.viewer
    ceremony, requests = (
        payday.ceremony(snapshot, context),
        open_motions(snapshot, context) + _dismissals(facts, context),
    )
    house, cast = (picture(snapshot, context), standing(snapshot)), badges.cast(facts, context)
    if viewer.seat is None:
        if ceremony:
            return Layout(ceremony)
        latest = snapshot.latest_play
        news = context.result if latest and latest.verdict else ()
        return Layout((Stack("guild-hall", (*news, *requests, *house), "guild-hall"),), cast)
    cards = tuple(badges.card(facts, context, each) for each in facts.rosters[viewer.seat])
    own = (*badges.naming(facts, context), Stack("guild-own", cards, "grid"))
    stage = (
        *ceremony,
        *requests,
        *(() if viewer.is_gm else own),
        *house,
        Leaf(
            "guild-errands", "guild/campaign/downtime.html:errands", (context.base, facts.downtime)
        ),
        *(own if viewer.is_gm else ()),
        *draft.undo(snapshot, context),
    )
    return Layout(stage, cast, _dock(snapshot, context))


def _dock(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    """Free places come first, but an absent player's must not hold up the next job."""
    due = context.party.seated[facts_of(snapshot).waiting(context.party)[0]]
    why_not = Post.why_not(snapshot, context.viewer)
    upcoming = NextJob(context.base, due, due.seat == context.viewer.seat, why_not)
    recruit = draft.offer(snapshot, context)
    if not recruit:
        return (Leaf("guild-next", "guild/campaign/downtime.html:next", upcoming),)
    if why_not:
        return recruit
    later = Leaf("guild-recruit-later", "guild/campaign/downtime.html:later", context.base)
    return (Stack("guild-next-steps", (*recruit, later), "guild-step"),)
