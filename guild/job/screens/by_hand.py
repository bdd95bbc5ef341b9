"""What the GM's panels for a character and for a foe have in common."""

from typing import NamedTuple

from msgspec.structs import replace

from games.engine.regions import Leaf, Region, Stack
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.model import Sheet
from guild.job.screens.board import Board
from guild.job.screens.fighters import effect_name
from guild.job.screens.picker import Card, picker


class EffectRow(NamedTuple):
    key: str
    name: str
    entry: str


class EffectsView(NamedTuple):
    creature: str
    effects: tuple[EffectRow, ...]


def effects(key: str, stored: Sheet | Foe) -> Leaf:
    held = sorted(stored.lasting.items())
    view = EffectsView(key, tuple(EffectRow(k, effect_name(each), each.entry) for k, each in held))
    return Leaf(f"effects-on-{key}", "guild/job/rulings.html:effects", view)


def folded(id: str, title: str, regions: tuple[Region, ...]) -> Stack:
    summary = Stack(
        f"{id}-title", (Leaf(f"{id}-words", "guild/job/rulings.html:words", title),), "", "summary"
    )
    return Stack(id, (summary, Stack(f"{id}-body", regions, "column")), "card", "details")


def covered(id: str, title: str, regions: tuple[Region, ...]) -> Stack:
    """Until it is opened, because other people can see the GM's screen."""
    return replace(folded(id, title, regions), css="card secret")


def _apart(region: Region) -> Region:
    """With ids of its own, since the same creature's picker may be on the stage."""
    if isinstance(region, Stack):
        return replace(region, id=f"own-{region.id}", children=tuple(map(_apart, region.children)))
    view = region.view
    view = view._replace(id=f"own {view.id}") if isinstance(view, Card) else view
    return replace(region, id=f"own-{region.id}", view=view)


def _is_a_card(region: Region) -> bool:
    return isinstance(region, Leaf) and isinstance(region.view, Card)


def best_actions(board: Board, key: str) -> tuple[Region, ...]:
    """Its picker's cards, without the button that opens a second panel."""
    hands = (each for each in picker(board, [key]).regions if isinstance(each, Stack))
    bare = (replace(each, children=tuple(filter(_is_a_card, each.children))) for each in hands)
    return tuple(map(_apart, bare))


def actions(board: Board, key: str) -> tuple[Region, ...]:
    every = (region for panel in picker(board, [key]).panels for region in panel.contents)
    fold = folded(f"actions-of-{key}", "All actions", tuple(map(_apart, every)))
    return (*best_actions(board, key), fold)
