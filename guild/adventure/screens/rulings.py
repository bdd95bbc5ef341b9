"""The GM's panels at a debriefing: loot, the fallen, the stipend and going back."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.field import Resume
from guild.adventure.screens import arranging
from guild.adventure.screens.payslips import Totals
from guild.adventure.selectors.preview import Preview
from guild.campaign.screens.options import Option, options
from guild.campaign.selectors.state import AdventureState, GuildState, guild_of


class LootRow(NamedTuple):
    key: str
    name: str
    gold: int
    handed_in: bool


class LootView(NamedTuple):
    adventure: int
    items: tuple[LootRow, ...]
    percent: int
    cap: int
    totals: Totals


class Body(NamedTuple):
    character: int
    name: str
    dead: bool
    savings: int
    lost: int
    gear_recovered: bool
    # For somebody who has come back since the payout: whether their estate stays where it went.
    estate_stands: bool | None


class Fallen(NamedTuple):
    adventure: int
    bodies: tuple[Body, ...]


class StipendView(NamedTuple):
    adventure: int
    characters: tuple[Option, ...]
    chosen: int | None


def loot(guild: GuildState, adventure: AdventureState, percent: int, totals: Totals) -> Region:
    items = tuple(
        LootRow(key, each.name, each.gold, each.handed_in)
        for key, each in adventure.report.loot.items()
    )
    cap = adventure.briefing.rate(guild.pay).bonus * len(adventure.party)
    view = LootView(adventure.number, items, percent, cap, totals)
    return Leaf("guild-loot-list", "guild/adventure/rulings.html:loot", view)


def _bodies(guild: GuildState, adventure: AdventureState, shown: Preview) -> Iterator[Body]:
    for payee in shown.party:
        who = guild.characters[payee.character]
        remains = adventure.report.remains_of(who.number)
        if estate := shown.basis.estates.get(who.number):
            stands = remains.estate_stands if who.alive else None
            things = (estate.savings, remains.lost, remains.gear_recovered)
            yield Body(who.number, who.name, payee.dead, *things, stands)


def regions(
    snapshot: Snapshot, context: ViewContext, adventure: AdventureState, shown: Preview
) -> Iterator[Region]:
    guild, number = guild_of(snapshot), adventure.number
    fallen = Fallen(number, tuple(_bodies(guild, adventure, shown)))
    yield Leaf("guild-fallen", "guild/adventure/rulings.html:fallen", fallen)
    if guild.stipend_now:
        names = {each.number: each.name for each in guild.living(context.party)}
        if shown.stipend_for:
            names[shown.stipend_for] = guild.characters[shown.stipend_for].name
        view = StipendView(number, options(names), shown.stipend_for)
        yield Leaf("guild-stipend", "guild/adventure/rulings.html:stipend", view)
    yield arranging.amending(guild, adventure)
    if Resume.why_not(snapshot, context.viewer) is None:
        yield Leaf("guild-resume", "guild/adventure/rulings.html:resume", number)
