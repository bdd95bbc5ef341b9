"""The Pack panel: moving, replenishing and picking things up."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.srd import FLASKS, LIQUIDS
from guild.job.screens.character import Character, Companion, SheetLink
from guild.sheet.screens.pack import PackView, Thing


class Suggestion(NamedTuple):
    name: str
    gold: float | None


class GoodsList(NamedTuple):
    """A `<datalist>`. Each form has its own, since another panel's may not be on the page."""

    id: str
    goods: tuple[Suggestion, ...]


class PackingView(NamedTuple):
    character: int
    pack: PackView
    companions: tuple[Companion, ...]
    containers: tuple[str, ...]
    home_in_reach: bool


class UsageView(NamedTuple):
    character: int
    things: tuple[Thing, ...]
    companions: tuple[Companion, ...]
    liquids: tuple[str, ...]


_GOODS = (
    *(Suggestion(good.name, good.gold) for good in GOODS.values()),
    *(Suggestion(f"{size} flask", None) for size in FLASKS),
)


def goods_list(form_id: str) -> Leaf:
    """A region of its own, so that it is not sent again whenever its form changes."""
    view = GoodsList(f"{form_id}-goods", _GOODS)
    return Leaf(f"goods-for-{form_id}", "guild/job/pack.html:goods", view)


@memoised
def finding(number: int) -> tuple[Leaf, ...]:
    return Leaf(f"c{number}-find", "guild/job/pack.html:find", number), goods_list(f"find-{number}")


def regions(character: Character) -> tuple[Leaf, ...]:
    number, around, companions = character.number, character.surroundings, character.companions
    pack = PackingView(number, character.pack, companions, around.containers, around.home_in_reach)
    usage = UsageView(number, character.supplies, companions, tuple(LIQUIDS))
    return (
        Leaf(f"c{number}-pack", "guild/job/pack.html:pack", pack),
        Leaf(f"c{number}-usage", "guild/job/pack.html:usage", usage),
        *finding(number),
    )


def panel(character: Character, base: str) -> Panel:
    link = SheetLink(character.number, base)
    corrections = Leaf(f"c{character.number}-corrections", "guild/job/pack.html:corrections", link)
    return Panel("job-pack", "Pack", (*regions(character), corrections))


def left_behind(character: Character) -> Panel:
    """The pack of a player's earlier character, once a roster-mate has taken over their screen."""
    title = f"{character.name}’s pack"
    return Panel(f"job-pack-{character.number}", title, regions(character), "skull")
