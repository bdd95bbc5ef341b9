"""Between adventures: the headquarters, what there is to do, and who runs the next job."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.briefing import Post
from guild.adventure.screens import payday
from guild.campaign.selectors.state import guild_of
from guild.headquarters.screens.motions import HALL, open_motions
from guild.headquarters.screens.picture import picture, standing
from guild.roster.actions.leaving import Dismiss, Retire
from guild.roster.screens import badges, draft


class NextJob(NamedTuple):
    base: str
    due: Person
    mine: bool
    # Why the viewer cannot post one.
    why_not: str | None


class Shortcuts(NamedTuple):
    base: str
    has_payslips: bool


class Dismissal(NamedTuple):
    """A player's request to dismiss a character."""

    character: int
    name: str
    player: str
    waiting_for: tuple[str, ...]
    # None for a viewer who has no say.
    agreed: bool | None
    may_retire: bool


def _dismissals(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    viewer, party = context.viewer, context.party
    return tuple(
        Leaf(
            f"guild-dismissal-{each.number}",
            "guild/campaign/downtime.html:dismissal",
            Dismissal(
                each.number,
                each.name,
                party.name(each.seat),
                tuple(person.name for person in party.ring if person.seat not in each.dismissal),
                None if Dismiss.why_not(snapshot, viewer) else viewer.seat in each.dismissal,
                Retire.why_not(snapshot, viewer) is None,
            ),
        )
        for each in guild_of(snapshot).being_dismissed
        if each.seat in party.seated
    )


def layout(snapshot: Snapshot, context: ViewContext) -> Layout:
    guild, viewer = guild_of(snapshot), context.viewer
    ceremony = payday.ceremony(snapshot, context)
    motions = open_motions(snapshot, context)
    requests = motions.stage + _dismissals(snapshot, context)
    house, cast = (
        (picture(snapshot, context), standing(snapshot)),
        badges.cast(guild, context.party, context.online),
    )
    if viewer.seat is None:
        if ceremony:
            return Layout(ceremony)
        latest = snapshot.latest_play
        result = context.result if latest and latest.verdict else ()
        return Layout((Stack(HALL, (*result, *requests, *house), "guild-hall"),), cast)
    cards = badges.cards(guild, context, viewer.seat)
    own = (*badges.naming(guild, context), Stack("guild-own", cards, "grid"))
    shortcuts = Shortcuts(context.base, has_payslips=guild.downtime > guild.paper_adventures)
    stage = (
        *ceremony,
        *requests,
        *(() if viewer.is_gm else own),
        *house,
        Leaf("guild-shortcuts", "guild/campaign/downtime.html:shortcuts", shortcuts),
        *(own if viewer.is_gm else ()),
        *draft.undo(snapshot, context),
    )
    return Layout(stage, cast, _dock(snapshot, context), panels=motions.panels)


def _dock(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    """Recruiting is offered first, but an absent player's free place never blocks a job."""
    due = context.party.seated[guild_of(snapshot).waiting(context.party)[0]]
    why_not = Post.why_not(snapshot, context.viewer)
    upcoming = NextJob(context.base, due, due.seat == context.viewer.seat, why_not)
    recruit = draft.offer(snapshot, context)
    if not recruit:
        return (Leaf("guild-next", "guild/campaign/downtime.html:next", upcoming),)
    if why_not:
        return recruit
    later = Leaf("guild-recruit-later", "guild/campaign/downtime.html:later", context.base)
    return (Stack("guild-next-steps", (*recruit, later), "guild-step"),)
