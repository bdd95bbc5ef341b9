"""The private page on which a member prepares their next job."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.people import Person, Viewer
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.stories.screens.places import newest_url
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.adventure.actions.briefing import Post
from guild.adventure.actions.writing import Write, best_levels, draft_of, set_aside
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.pay import TOP_RATING, Rate
from guild.campaign.selectors.state import GuildState, guild_of
from guild.fifth_edition.srd import ALIGNMENTS


class Traits(NamedTuple):
    """Alignments, races or classes, any of which a briefing may rule out."""

    heading: str
    names: tuple[str, ...]


class WritingView(NamedTuple):
    base: str
    newest_url: str
    briefing: Briefing
    ratings: tuple[int, ...]
    # The levels of the other players' best characters, such as "2 to 4".
    levels: str
    usual: Rate
    warnings: tuple[str, ...]
    traits: tuple[Traits, ...]
    # Whoever is due, if they have no device and would run it from this one.
    guest: Person | None
    why_not: str | None
    in_the_chair: bool


def pay_warnings(briefing: Briefing, guild: GuildState) -> tuple[str, ...]:
    """How far a job's pay is from the guild's usual. Pay compounds, so the GM should see it."""
    usual, rate = guild.pay.at(briefing.rating), briefing.rate(guild.pay)
    found = []
    for name in ("wage", "bonus", "advance"):
        own, default = getattr(rate, name), getattr(usual, name)
        if own != default:
            share = f"{own / default:.0%} of" if default else "above"
            found.append(f"The {name} is {share} the usual {default:,} RT.")
    return tuple(found)


def levels_of(best: list[int]) -> str:
    return " to ".join(map(str, sorted({min(best), max(best)}))) if best else ""


def guest_of(snapshot: Snapshot, context: ViewContext) -> Person | None:
    viewer, party = context.viewer, context.party
    due = party.seated[guild_of(snapshot).waiting(party)[0]]
    return due if viewer.is_gm and due.seat != viewer.reader and not due.has_device else None


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> tuple[Briefing, ...]:
    if viewer.reader is None or Write.why_not(snapshot, viewer):
        return ()
    return set_aside(guild_of(snapshot), viewer.reader)


def _view(snapshot: Snapshot, context: ViewContext, others: tuple[Briefing, ...]) -> Layout:
    guild, viewer, party = guild_of(snapshot), context.viewer, context.party
    if viewer.reader is None or Write.why_not(snapshot, viewer):
        return Layout((Leaf("guild-private", "guild/adventure/writing.html:private"),))
    me = party.seated[viewer.reader]
    best, briefing = best_levels(guild, party, me.seat), draft_of(guild, party, me.seat)
    tables = guild.rookie_tables
    view = WritingView(
        context.base,
        newest_url(context.base),
        briefing,
        tuple(range(1, TOP_RATING + 1)),
        levels_of(best),
        guild.pay.at(briefing.rating),
        pay_warnings(briefing, guild),
        (
            Traits("Alignments", ALIGNMENTS),
            Traits("Races", tuple(row.facts.name for row in tables.races)),
            Traits("Classes", tuple(row.facts.name for row in tables.classes)),
        ),
        guest_of(snapshot, context),
        Post.why_not(snapshot, viewer),
        viewer.is_gm,
    )
    aside = (
        (Leaf("guild-set-aside", "guild/adventure/writing.html:set_aside", others),)
        if others
        else ()
    )
    return Layout(
        (*aside, Leaf("guild-writing", "guild/adventure/writing.html:form", view)),
        dock=(Leaf("guild-post", "guild/adventure/writing.html:post", view),),
    )


WRITING = Page("briefing", "Your next job", _view, _fetch, kind=KEY)
