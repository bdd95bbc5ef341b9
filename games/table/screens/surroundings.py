"""What a screen has besides its game and its journal: the chrome, the tools and the menu.

It is built once, and kept while `basis` stays equal. So the tools, and whatever is in
`REGISTRY.extras`, may read nothing else, except for the picture and inside a panel.
"""

from operator import attrgetter

from msgspec.structs import replace

from games.engine.regions import Layout, Link
from games.engine.view_context import ViewContext
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.screens import chrome
from games.table.screens.claims import claims_view
from games.table.screens.page_request import PageRequest

_HEADING = attrgetter("id", "title", "icon")


def basis(snapshot: Snapshot) -> tuple[object, ...]:
    has_gm = REGISTRY.has_gm(snapshot)
    return snapshot.table, snapshot.tools.state, snapshot.keepsakes, snapshot.game_number, has_gm


def tools_layout(snapshot: Snapshot, context: ViewContext) -> Layout:
    layout = snapshot.tools.rules.view(snapshot.tools.state, context)
    for extra in REGISTRY.extras:
        layout = layout.beside(extra(snapshot, context))
    return layout


class Surroundings:
    __slots__ = ("_headings", "_links", "_menu", "_place", "_tool_headings", "chrome", "tools")

    def __init__(
        self, snapshot: Snapshot, page_request: PageRequest, context: ViewContext, moved: bool
    ) -> None:
        viewer, base, page, game = context.viewer, context.base, page_request.page, snapshot.game
        tools = tools_layout(snapshot, context)
        # A deferred panel would keep its snapshot in memory.
        self.tools = replace(tools, panels=())
        self.chrome = chrome.chrome(
            snapshot.table,
            viewer,
            base,
            page.title if page else "",
            [each.rules for each in (snapshot.tools, game) if each],
            REGISTRY.has_gm(snapshot),
            claims_view(snapshot, viewer),
            moved,
        )
        kind = game.rules.key if game else snapshot.table.kind
        self._place = (viewer, base, page.name if page else "", kind)
        self._tool_headings = list(map(_HEADING, tools.panels))
        # Those of the game, from which the menu was last made.
        self._headings: list[tuple[str, str, str]] | None = None
        self._links: tuple[Link, ...] = ()
        self._menu = chrome.NO_MENU

    def menu(self, own: Layout) -> chrome.Menu:
        headings = list(map(_HEADING, own.panels))
        if headings != self._headings or own.links != self._links:
            self._headings, self._links = headings, own.links
            self._menu = chrome.menu(*self._place, own.links, headings, self._tool_headings)
        return self._menu
