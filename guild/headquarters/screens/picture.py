"""The picture of the headquarters, for any page that wants it."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party
from games.engine.regions import Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.sharing import by_identity
from guild.campaign.selectors.state import GuildState, guild_of
from guild.headquarters.rules.elevation import elevation
from guild.headquarters.rules.house import House
from guild.headquarters.rules.motions import MotionKind
from guild.headquarters.rules.plan import STANDINGS

_PANS = (("tabindex", "0"), ("role", "group"), ("aria-label", "The picture"))


class NextStanding(NamedTuple):
    name: str
    reputation: int


class StandingView(NamedTuple):
    standing: str
    reputation: int
    points: int
    gold_rate: int
    # None at the highest standing.
    next: NextStanding | None


@memoised
@by_identity
def _drawing(house: House, planned: tuple[str, ...], living: int, dead: int) -> Leaf:
    view = elevation(house, planned, living, dead)
    return Leaf("hq-picture", "guild/headquarters/picture/building.html:building", view)


def picture(snapshot: Snapshot, context: ViewContext) -> Region:
    return _picture(guild_of(snapshot), context.party, context.viewer.is_screen)


@memoised
def _picture(guild: GuildState, party: Party, is_screen: bool) -> Region:
    planned = tuple(each.subject for each in guild.motions if each.kind == MotionKind.UPGRADE)
    drawing = _drawing(guild.house, planned, len(guild.living(party)), guild.graves)
    if is_screen:
        return drawing
    closer = Leaf("hq-closer", "guild/headquarters/building.html:closer")
    return Stack(
        "hq-view", (Stack("hq-pan", (drawing,), "hq-pan", "div", _PANS), closer), "hq-view"
    )


def standing(snapshot: Snapshot) -> Region:
    return _standing(guild_of(snapshot))


@memoised
def _standing(guild: GuildState) -> Region:
    house = guild.house
    ahead = list(map(NextStanding, STANDINGS, house.plan.tariff.reputations))[house.rank + 1 :]
    view = StandingView(
        house.standing, house.reputation, guild.points, house.gold_rate, next(iter(ahead), None)
    )
    return Leaf("hq-standing", "guild/headquarters/building.html:standing", view)
