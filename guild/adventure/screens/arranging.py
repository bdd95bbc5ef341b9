"""The GM's panels at a briefing: Responsibilities, advances and the job's terms."""

from typing import NamedTuple

from games.engine.regions import Leaf, Panel
from guild.adventure.rules.briefing import Briefing
from guild.adventure.screens.places import FreeCard, PlaceView, free_cards
from guild.adventure.screens.writing import pay_warnings
from guild.campaign.selectors.state import AdventureState, GuildState


class HandingOut(NamedTuple):
    adventure: int
    going: tuple[PlaceView, ...]
    cards: tuple[FreeCard, ...]
    usual_bonus: int


class Advances(NamedTuple):
    adventure: int
    going: tuple[PlaceView, ...]
    usual: int


class Amending(NamedTuple):
    adventure: int
    briefing: Briefing
    warnings: tuple[str, ...]


def amending(guild: GuildState, adventure: AdventureState) -> Leaf:
    view = Amending(adventure.number, adventure.briefing, pay_warnings(adventure.briefing, guild))
    return Leaf("guild-amend", "guild/adventure/arranging.html:amend", view)


def panels(
    guild: GuildState, adventure: AdventureState, places: tuple[PlaceView, ...]
) -> tuple[Panel, ...]:
    going, rate = tuple(each for each in places if each.sent), adventure.briefing.rate(guild.pay)
    responsibilities = HandingOut(adventure.number, going, free_cards(guild, adventure), rate.bonus)
    advances = Advances(adventure.number, going, rate.advance)
    handing_out = Leaf(
        "guild-handing-out", "guild/adventure/arranging.html:responsibilities", responsibilities
    )
    terms = (
        Leaf("guild-advances", "guild/adventure/arranging.html:advances", advances),
        amending(guild, adventure),
        Leaf("guild-withdraw", "guild/adventure/arranging.html:withdraw", adventure.number),
    )
    return (
        Panel("guild-responsibilities", "Responsibilities", (handing_out,)),
        Panel("guild-terms", "Advances and terms", terms),
    )
