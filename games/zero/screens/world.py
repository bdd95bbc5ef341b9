"""The chronicle of a table's world: its own page, and the excerpt that a new game opens with."""

from typing import NamedTuple

from games.engine.keepsakes import Keepsake, keepsakes_of
from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Link, Region
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from games.zero.actions.chronicle import EditLegend
from games.zero.rules import world
from games.zero.rules.state import Zero
from games.zero.selectors.chronicle import ChroniclePage, Paging, chronicle_page

LINKS = (Link("world", "World", "globe"),)
# How much of the chronicle a new game opens with.
OPENING_LEGENDS, OPENING_LORE = 6, 4

_NEW_WORLD = (Leaf("opening", "games/zero/world.html:new_world"),)


class OpeningView(NamedTuple):
    legends: tuple[world.Legend, ...]
    lore: tuple[world.Lore, ...]


class HeadView(NamedTuple):
    address: str
    tab: str
    seated: bool


class FootView(NamedTuple):
    address: str
    tab: str
    paging: Paging
    is_empty: bool


class PassageField(NamedTuple):
    key: str
    text: str
    by: str


class ChronicleEntryView(NamedTuple):
    kind: str
    key: str
    entry: world.Legend | world.Lore | world.Evening
    may_edit: bool
    may_strike: bool
    # For editing a legend.
    passages: tuple[PassageField, ...] = ()


def opening(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    """What the stage shows before the first scene."""
    if state.scene:
        return ()
    return _remembered(context.keepsakes) or (() if context.viewer.is_player else _NEW_WORLD)


@memoised
def _remembered(keepsakes: tuple[Keepsake, ...]) -> tuple[Region, ...]:
    legends = world.legends(keepsakes_of(keepsakes, world.LEGEND, None)[:OPENING_LEGENDS])
    lore = world.lore(keepsakes_of(keepsakes, world.LORE, None)[:OPENING_LORE])
    view = OpeningView(tuple(legends), tuple(lore))
    return (Leaf("opening", "games/zero/world.html:opening", view),) if legends or lore else ()


def _entry(keepsake: Keepsake, viewer: Viewer) -> Leaf:
    kind, key, may_strike = keepsake.kind, keepsake.key, not world.Strike.role_error(viewer)
    if kind == world.LORE:
        lore = world.Lore.model_validate_json(keepsake.json)
        view = ChronicleEntryView(kind, key, lore, lore.editable_by(viewer), may_strike)
        return Leaf(f"chronicle-{key}", "games/zero/world.html:lore", view)
    if kind == world.EVENING:
        evening = world.Evening.model_validate_json(keepsake.json)
        view = ChronicleEntryView(kind, key, evening, False, may_strike)
        return Leaf(f"chronicle-{key}", "games/zero/world.html:evening", view)
    legend = world.Legend.model_validate_json(keepsake.json)
    passages = tuple(PassageField(name, *each) for name, each in legend.passages().items())
    may_edit = not EditLegend.role_error(viewer)
    view = ChronicleEntryView(kind, key, legend, may_edit, may_strike, passages)
    return Leaf(f"chronicle-{key}", "games/zero/world.html:legend", view)


@memoised
def _layout(viewer: Viewer, address: str, found: ChroniclePage) -> Layout:
    head = HeadView(address, found.tab, not world.AddLore.role_error(viewer))
    foot = FootView(address, found.tab, found.paging, not found.entries)
    stage = (
        Leaf("world", "games/zero/world.html:head", head),
        *(_entry(each, viewer) for each in found.entries),
        Leaf("world-foot", "games/zero/world.html:foot", foot),
    )
    return Layout(stage=stage, links=LINKS)


def _view(snapshot: Snapshot, context: ViewContext, found: ChroniclePage) -> Layout:
    return _layout(context.viewer, f"{context.base}world/", found)


WORLD_PAGE = Page("world", "The world", _view, chronicle_page, kind="zero")
