"""The private page on which a member prepares their next job."""

from typing import Any, NamedTuple

from games.gate.catalogue import Page
from games.gate.snapshot import Snapshot
from games.rules.people import Person
from games.rules.regions import Layout, Leaf
from games.rules.sight import Sight
from guild.actions.briefing import Post, Write
from guild.facts.shapes import Facts, facts_of
from guild.rules.briefing import Briefing
from guild.rules.pay import TOP_RATING, Rate
from guild.rules.sheet.facts import ALIGNMENTS


class WritingView(NamedTuple):
    base: str
    briefing: Briefing
    ratings: tuple[int, ...]
    # The lowest and highest levels that the other players could send.
    levels: tuple[int, int] | None
    usual: Rate
    departures: tuple[str, ...]
    # Alignments, races and classes: each one's heading and names.
    traits: tuple[tuple[str, tuple[str, ...]], ...]
    # Whoever is due, if they have no device and would run it from this one.
    guest: Person | None
    obstacle: str | None


def departures(briefing: Briefing, facts: Facts) -> tuple[str, ...]:
    """How far a job's pay is from the guild's usual. Pay compounds, so the GM should see it."""
    usual, rate = facts.pay.at(briefing.rating), briefing.rate(facts.pay)
    found = []
    for name in ("wage", "bonus", "advance"):
        own, default = getattr(rate, name), getattr(usual, name)
        if own != default:
            share = f"{own / default:.0%} of" if default else "above"
            found.append(f"The {name} is {share} the usual {default:,} RT.")
    return tuple(found)


def _view(snapshot: Snapshot, sight: Sight, _: Any) -> Layout:
    facts, viewer, party = facts_of(snapshot), sight.viewer, sight.party
    if viewer.reader is None or Write.obstacle(snapshot, viewer):
        return Layout((Leaf("guild-private", "guild/writing.html:private"),))
    me, due = party.seated[viewer.reader], party.seated[facts.waiting(party)[0]]
    rosters = (facts.rosters[seat] for seat in party.seated if seat != me.seat)
    best = [max(each.sheet.level for each in roster) for roster in rosters if roster]
    briefing = facts.member(me.seat).briefing or Briefing(rating=min(best, default=1))
    tables = facts.rookie_tables
    view = WritingView(
        sight.base,
        briefing,
        tuple(range(1, TOP_RATING + 1)),
        (min(best), max(best)) if best else None,
        facts.pay.at(briefing.rating),
        departures(briefing, facts),
        (
            ("Alignments", ALIGNMENTS),
            ("Races", tuple(row.facts.name for row in tables.races)),
            ("Classes", tuple(row.facts.name for row in tables.classes)),
        ),
        due if viewer.is_gm and due != me and not due.has_device else None,
        Post.obstacle(snapshot, viewer),
    )
    return Layout(
        (Leaf("guild-writing", "guild/writing.html:form", view),),
        dock=(Leaf("guild-post", "guild/writing.html:post", view),),
    )


WRITING = Page("briefing", "Your next job", _view, kind="guild")
