"""The campaign's part of the screens during a job. The rest is the job's own."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party
from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions import field
from guild.adventure.actions.party import from_the_left, sent_by
from guild.adventure.screens.places import FreeCard, free_cards
from guild.campaign.screens.options import Option
from guild.campaign.selectors.state import AdventureState, GuildState, guild_of


class Reserves(NamedTuple):
    adventure: int
    characters: tuple[Option, ...]
    cards: tuple[FreeCard, ...]
    advance: int


def _latecomer(guild: GuildState, context: ViewContext, adventure: AdventureState) -> Layout:
    """A player with nobody on the job can fill their roster meanwhile."""
    seat = context.viewer.seat
    if seat is None or not guild.room(seat) or sent_by(guild, adventure, seat):
        return Layout()
    return Layout(
        dock=(Leaf("guild-latecomer", "guild/adventure/away.html:latecomer", context.base),)
    )


@memoised
def _panel(guild: GuildState, adventure: AdventureState, party: Party, seats: list[int]) -> Panel:
    characters = tuple(
        Option(each.number, f"{each.name}, {each.sheet.calling} ({party.name(seat)})")
        for seat in seats
        for each in guild.rosters[seat]
        if not guild.away(each.number)
    )
    advance = adventure.briefing.rate(guild.pay).advance
    reserves = Reserves(adventure.number, characters, free_cards(guild, adventure), advance)
    regions = (
        Leaf("guild-reserves", "guild/adventure/away.html:reinforce", reserves),
        Leaf("guild-return", "guild/adventure/away.html:finish", adventure.number),
    )
    return Panel("guild-away", "Reinforce or finish", regions, "flag")


def layout(snapshot: Snapshot, context: ViewContext, adventure: AdventureState) -> Layout:
    guild = guild_of(snapshot)
    if snapshot.game is None or field.Return.why_not(snapshot, context.viewer):
        return _latecomer(guild, context, adventure)
    players = from_the_left(context.party, adventure.gm)
    seats = field.short_handed(snapshot.game.state, players)
    return Layout(panels=(_panel(guild, adventure, context.party, seats),))
