"""The one function that draws a live screen."""

from collections.abc import Hashable
from typing import Any

from games.gate.catalogue import CATALOGUE
from games.gate.snapshot import Snapshot
from games.rules.people import Viewer
from games.rules.refusal import Refusal
from games.rules.regions import Layout, Leaf, Link, Panel, Region, Stack
from games.rules.sight import Sight
from games.screens import chrome
from games.screens.journal import Journal
from games.screens.panels import next_game_view
from games.screens.vantage import Vantage

_SCROLLS = ("tabindex", "0")
_CAST = (("aria-label", "At the table"), _SCROLLS)
_DOCK = (("aria-label", "Your actions"),)
_SIDE = (("aria-label", "Journal and messages"),)
_MY_TURN = Leaf("turn", "table/chrome.html:turn")


class Studio:
    """Draws one table's screens, and remembers what the next drawing can reuse."""

    def __init__(self) -> None:
        self._memory: dict[Hashable, tuple[Any, Any]] = {}
        self._journal = Journal()

    def draw(
        self,
        snapshot: Snapshot,
        vantage: Vantage,
        viewer: Viewer,
        online: frozenset[int],
        found: Any,
    ) -> Stack:
        self._journal.follow(snapshot)
        journal, table, game = self._journal, snapshot.table, snapshot.game
        sight = Sight(
            viewer,
            table.party,
            online,
            journal.result(viewer),
            snapshot.keepsakes,
            vantage.base,
            self._memory,
        )
        place = (viewer, vantage.page)
        around = sight.once(
            ("chrome", place),
            (table, vantage, online, game and game.number, CATALOGUE.has_gm(snapshot)),
            lambda: chrome.chrome(snapshot, vantage, viewer, online),
        )
        own = _content(snapshot, vantage, sight, found)
        tools = snapshot.tools.rules.view(snapshot.tools.state, sight)
        sheets = () if viewer.is_screen else own.panels + tools.panels + around.panels
        links = own.links + tools.links
        menu, dialogs = sight.once(
            ("sheets", place),
            (around, links, sheets),
            lambda: _furniture(vantage, viewer, table.kind, links, sheets),
        )
        inviting = viewer.is_screen or (own.gathering and viewer.is_gm)
        side = (
            *((around.invite,) if inviting else ()),
            *tools.side,
            *own.side,
            journal.log(viewer),
            *(() if viewer.is_screen else (around.foot,)),
        )
        children = (
            *around.top,
            *menu,
            Stack("stage", own.stage + tools.stage, "stage", "main", (_SCROLLS,)),
            Stack("cast", own.cast + tools.cast, "cast", "section", _CAST),
            Stack("side", side, "side gathering" if own.gathering else "side", "aside", _SIDE),
            Stack("dock", own.dock, "dock", "section", _DOCK),
            dialogs,
            around.pause,
            *((_MY_TURN,) if own.my_turn else ()),
        )
        return Stack("app", children, around.css, attributes=around.attributes)


def _furniture(
    vantage: Vantage, viewer: Viewer, kind: str, links: tuple[Link, ...], sheets: tuple[Panel, ...]
) -> tuple[tuple[Region, ...], Stack]:
    menu = () if viewer.is_screen else (chrome.menu(vantage, kind, links, sheets),)
    return menu, Stack("sheets", tuple(map(chrome.dialog, sheets)), "leaf")


def _content(snapshot: Snapshot, vantage: Vantage, sight: Sight, found: Any) -> Layout:
    campaign = CATALOGUE.campaign(snapshot.table.kind)
    if vantage.page:
        if isinstance(found, Refusal):
            layout = Layout(stage=(Leaf("missing", "table/chrome.html:missing", str(found)),))
        else:
            layout = vantage.page.view(snapshot, sight, found)
        return layout._replace(links=campaign.links(snapshot, sight)) if campaign else layout
    game = snapshot.game
    layout = game.rules.view(game.state, sight) if game else Layout()
    if campaign:
        return layout.beside(campaign.view(snapshot, sight))._replace(
            links=campaign.links(snapshot, sight)
        )
    if game and game.rules.is_over(game.state) and not sight.viewer.is_screen:
        view = (next_game_view(snapshot, vantage.base), sight.viewer.is_gm)
        return layout.beside(Layout(stage=(Leaf("curtain", "table/settings.html:curtain", view),)))
    return layout
