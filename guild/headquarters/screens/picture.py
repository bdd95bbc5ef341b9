"""The picture of the headquarters, for any page that wants it."""

from typing import NamedTuple

from games.engine.regions import Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import facts_of
from guild.headquarters.rules.elevation import elevation
from guild.headquarters.rules.plan import STANDINGS

_PANS = (("tabindex", "0"), ("role", "group"), ("aria-label", "The picture"))


class StandingView(NamedTuple):
    standing: str
    reputation: int
    points: int
    gold_rate: int
    # The next standing and the reputation that earns it, unless this is the highest.
    next: tuple[str, int] | None


def picture(snapshot: Snapshot, context: ViewContext) -> Region:
    facts = facts_of(snapshot)
    planned = tuple(each.subject for each in facts.motions if each.kind == "upgrade")
    inputs = (facts.house, planned, len(facts.living(context.party)), facts.graves)
    view = context.once("elevation", inputs, lambda: elevation(*inputs))
    drawing = Leaf("hq-picture", "guild/headquarters/picture/building.html:building", view)
    if context.viewer.is_screen:
        return drawing
    closer = Leaf("hq-closer", "guild/headquarters/building.html:closer")
    return Stack(
        "hq-view", (Stack("hq-pan", (drawing,), "hq-pan", "div", _PANS), closer), "hq-view"
    )


def standing(snapshot: Snapshot) -> Region:
    facts = facts_of(snapshot)
    house = facts.house
    ahead = list(zip(STANDINGS, house.plan.tariff.reputations, strict=True))[house.rank + 1 :]
    view = StandingView(
        house.standing, house.reputation, facts.points, house.gold_rate, next(iter(ahead), None)
    )
    return Leaf("hq-standing", "guild/headquarters/building.html:standing", view)
