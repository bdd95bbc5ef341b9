"""What the GM's panels for a character and for a foe have in common."""

from typing import NamedTuple

from games.engine.regions import Leaf, Region, Stack
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.model import Sheet
from guild.job.screens.board import Board
from guild.job.screens.fighters import effect_name
from guild.job.screens.picker import Card, picker

_ALL_ACTIONS = "All actions"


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


def _apart(region: Region) -> Region:
    """With ids of its own, since the same creature's picker may be on the stage."""
    if isinstance(region, Stack):
        return region._replace(id=f"own-{region.id}", children=tuple(map(_apart, region.children)))
    view = region.view
    view = view._replace(id=f"own {view.id}") if isinstance(view, Card) else view
    return region._replace(id=f"own-{region.id}", view=view)


def actions(board: Board, key: str) -> tuple[Region, ...]:
    """Its picker, with the rest of its options in a fold, so that it needs no second panel."""
    choosing = picker(board, [key])
    best = tuple(
        each._replace(
            children=tuple(
                c for c in each.children if isinstance(c, Leaf) and isinstance(c.view, Card)
            )
        )
        for each in choosing.regions
        if isinstance(each, Stack)
    )
    rest = tuple(region for panel in choosing.panels for region in panel.contents)
    return (*map(_apart, best), folded(f"actions-of-{key}", _ALL_ACTIONS, tuple(map(_apart, rest))))
