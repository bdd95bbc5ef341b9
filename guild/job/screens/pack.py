"""The Pack panel: wearing, moving, replenishing and picking things up."""

from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.fifth_edition.srd import LIQUIDS
from guild.job.screens.character import Character, Companion, SheetLink
from guild.job.screens.loot import finding
from guild.sheet.screens.gear import Taker, gear_view
from guild.sheet.screens.pack import PackView, Thing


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


@memoised
def regions(number: int, character: Character) -> tuple[Leaf, ...]:
    around, companions = character.surroundings, character.companions
    pack = PackingView(number, character.pack, companions, around.containers, around.home_in_reach)
    usage = UsageView(number, character.supplies, companions, tuple(LIQUIDS))
    gear = gear_view(number, character.numbers, tuple(Taker(*each) for each in companions))
    return (
        finding(number),
        Leaf(f"c{number}-pack", "guild/job/pack.html:pack", pack),
        Leaf(f"c{number}-gear", "guild/sheet/gear.html:gear", gear),
        Leaf(f"c{number}-usage", "guild/job/pack.html:usage", usage),
    )


def panel(character: Character, base: str) -> Panel:
    return Panel("job-pack", "Pack", (), deferred=partial(_with_corrections, character, base))


def _with_corrections(character: Character, base: str) -> tuple[Leaf, ...]:
    link = SheetLink(character.number, base)
    corrections = Leaf(f"c{character.number}-corrections", "guild/job/pack.html:corrections", link)
    return (*regions(character.number, character), corrections)


def left_behind(character: Character) -> Panel:
    """The pack of a player's earlier character, once a roster-mate has taken over their screen."""
    number, title = character.number, f"{character.name}’s pack"
    return Panel(f"job-pack-{number}", title, (), "skull", partial(regions, number, character))
