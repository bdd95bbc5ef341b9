"""The campaign's part of the screens during a job. The rest is the job's own."""

from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions import field, party
from guild.adventure.screens import briefing
from guild.adventure.screens.briefing import Offer
from guild.campaign.selectors.state import AdventureFacts, Facts, facts_of


class Reserves(NamedTuple):
    adventure: int
    # Each character's number, and what to call them.
    characters: tuple[tuple[int, str], ...]
    offers: tuple[Offer, ...]
    advance: int


def _latecomer(facts: Facts, context: ViewContext, adventure: AdventureFacts) -> Layout:
    """A player with nobody on the job can fill their roster meanwhile."""
    seat = context.viewer.seat
    if seat is None or not facts.room(seat) or party.sent_by(facts, adventure, seat):
        return Layout()
    return Layout(
        dock=(Leaf("guild-latecomer", "guild/adventure/away.html:latecomer", context.base),)
    )


def layout(snapshot: Snapshot, context: ViewContext, adventure: AdventureFacts) -> Layout:
    if snapshot.game is None or not context.viewer.is_gm:
        return _latecomer(facts_of(snapshot), context, adventure)
    facts, players = facts_of(snapshot), party.from_the_left(context.party, adventure.gm)
    seats = field.short_handed(snapshot.game.state, players)

    def panel() -> Panel:
        characters = tuple(
            (each.number, f"{each.name}, {each.sheet.calling} ({context.party.name(seat)})")
            for seat in seats
            for each in facts.rosters[seat]
            if not facts.away(each.number)
        )
        advance = adventure.briefing.rate(facts.pay).advance
        reserves = Reserves(
            adventure.number, characters, briefing.offers(facts, adventure), advance
        )
        regions = (
            Leaf("guild-reserves", "guild/adventure/away.html:reinforce", reserves),
            Leaf("guild-return", "guild/adventure/away.html:finish", adventure.number),
        )
        return Panel("guild-away", "Reinforce or finish", regions, "flag")

    return Layout(panels=(context.once("guild-away", (facts, context.party, seats), panel),))
