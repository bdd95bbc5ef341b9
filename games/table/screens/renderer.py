"""The one function that draws a live screen."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from games.engine import memo
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.regions import Layout, Leaf, Panel, Stack
from games.engine.view_context import ViewContext
from games.table.commit.journal_window import latest_plays
from games.table.commit.registry import REGISTRY, Page
from games.table.commit.snapshot import OpenGame, Snapshot
from games.table.screens import chrome
from games.table.screens.journal_feed import Journal
from games.table.screens.page_request import PageRequest
from games.table.screens.panels import next_game_view

_SCROLLS = ("tabindex", "0")
_STAGE = (_SCROLLS,)
_CAST = (("aria-label", "At the table"), _SCROLLS)
_DOCK = (("aria-label", "Your actions"),)
_SIDE = (("aria-label", "Journal and messages"),)
_MY_TURN = Leaf("turn", "games/table/chrome.html:turn")
_NOT_MY_TURN = Stack("no-turn", (), "leaf")


class AlertCardView(NamedTuple):
    base: str
    # This is not the main page.
    elsewhere: bool


class _Place:
    """One viewer's page, for as long as the table and its company stay as they are."""

    def __init__(self, snapshot: Snapshot, page_request: PageRequest, context: ViewContext) -> None:
        self.context, self._page_request = context, page_request
        self._kind = snapshot.game.rules.key if snapshot.game else snapshot.table.kind
        self._around = chrome.chrome(snapshot, page_request, context.viewer, context.online)
        self._furnished_for: object = None
        self._head = self._tail = self._around.top
        view = AlertCardView(page_request.base, page_request.page is not None)
        card = Leaf("alerts-card", "games/table/alerts.html:card", view)
        self._card = () if context.viewer.is_screen else (card,)
        self._alerts_for: tuple[Leaf, ...] = ()
        self._alerts = Stack("alerts", self._card, "leaf")

    def _dialog(self, panel: Panel) -> Stack:
        # Viewers take turns, so those with the same panel share one dialog.
        return self.context.once(panel.id, panel, lambda: chrome.dialog(panel))

    def _furnish(self, own: Layout, tools: Layout) -> None:
        around, dialogs, menu = self._around, [], []
        if not self.context.viewer.is_screen:
            common = tools.panels + around.panels
            menu = [chrome.menu(self._page_request, self._kind, own, common)]
            for panel in own.panels + common:
                dialogs.append(self._dialog(panel))
        self._head = (*around.top, *menu)
        self._tail = (
            Stack("sheets", tuple(dialogs), "leaf"),
            around.pause,
        )

    def arrange(self, own: Layout, tools: Layout, log: Stack, alerts: tuple[Leaf, ...]) -> Stack:
        around, viewer = self._around, self.context.viewer
        furniture = (own.links, own.panels, tools.panels)
        if furniture != self._furnished_for:
            self._furnish(own, tools)
        self._furnished_for = furniture
        if alerts != self._alerts_for:
            self._alerts_for, self._alerts = alerts, Stack("alerts", alerts + self._card, "leaf")
        side = (*tools.side, *own.side, log)
        if viewer.seat is not None:
            side = (*side, around.foot)
        if viewer.seat is None or (own.gathering and viewer.is_gm):
            side = (around.invite, *side)
        children = (
            *self._head,
            Stack("stage", own.stage + tools.stage, "stage", "main", _STAGE),
            Stack("cast", own.cast + tools.cast, "cast", "section", _CAST),
            Stack("side", side, "side gathering" if own.gathering else "side", "aside", _SIDE),
            Stack("dock", own.dock, "dock", "section", _DOCK),
            *self._tail,
            self._alerts,
            _MY_TURN if own.my_turn else _NOT_MY_TURN,
        )
        return Stack("app", children, around.css, "div", around.attributes)


class ScreenRenderer:
    """Draws one table's screens, and remembers what the next drawing can reuse."""

    def __init__(self) -> None:
        self._memory: dict[Hashable, tuple[Any, Any]] = {}
        self._cache: memo.Cache = {}
        self._journal = Journal()
        self._snapshot: Snapshot | None = None
        self._setting: object = None
        self._online: frozenset[int] = frozenset()
        self._places: dict[tuple[Viewer, Page | None, str], _Place] = {}

    def _follow(self, snapshot: Snapshot, online: frozenset[int]) -> None:
        self._snapshot, self._online = snapshot, online
        self._journal.follow(snapshot)
        game = snapshot.game and snapshot.game.number
        setting = (snapshot.table, online, snapshot.keepsakes, game, REGISTRY.has_gm(snapshot))
        if setting != self._setting:
            self._places = {}
        self._setting = setting

    def draw(
        self,
        snapshot: Snapshot,
        page_request: PageRequest,
        viewer: Viewer,
        online: frozenset[int],
        found: Any,
    ) -> Stack:
        token = memo.CACHE.set(self._cache)
        try:
            return self._draw(snapshot, page_request, viewer, online, found)
        finally:
            memo.CACHE.reset(token)

    def _draw(
        self,
        snapshot: Snapshot,
        page_request: PageRequest,
        viewer: Viewer,
        online: frozenset[int],
        found: Any,
    ) -> Stack:
        if snapshot is not self._snapshot or online is not self._online:
            self._follow(snapshot, online)
        place = self._places.get(key := (viewer, page_request.page, page_request.origin))
        if place is None:
            party, kept = snapshot.table.party, snapshot.keepsakes
            context = ViewContext(viewer, party, online, (), kept, page_request.base, self._memory)
            place = self._places[key] = _Place(snapshot, page_request, context)
        _, log, result, alerts = self._journal.parts(viewer)
        if result is not place.context.result:
            place.context = place.context._replace(result=result)
        context, tools = place.context, snapshot.tools
        if page_request.page is None:
            own = _main(snapshot, page_request, context)
        else:
            own = _other(snapshot, page_request.page, context, found)
            if not viewer.is_screen and _main(snapshot, page_request, context).my_turn:
                own = own._replace(my_turn=True)
        if own.my_turn:
            alerts = (_turn(snapshot, viewer), *alerts)
        return place.arrange(own, tools.rules.view(tools.state, context), log, alerts)


def _turn(snapshot: Snapshot, viewer: Viewer) -> Leaf:
    """Named by the seat's last move, so that a phone that slept can tell one turn from the next."""
    game = snapshot.game and snapshot.game.number
    plays = latest_plays(snapshot.journal, viewer.reader) if game else ()
    own = (each.number for each in plays if (each.game, each.seat) == (game, viewer.seat))
    return Leaf("turn-alert", "games/table/alerts.html:turn", next(own, 0))


def _context_for(game: OpenGame, context: ViewContext) -> ViewContext:
    """A finished game is drawn with its own names and seating."""
    if game.party is None:
        return context
    return context._replace(party=game.party, viewer=context.viewer.looking_back(game.party))


def _other(snapshot: Snapshot, page: Page, context: ViewContext, found: Any) -> Layout:
    campaign = REGISTRY.campaign(snapshot.table.kind)
    if isinstance(found, Refusal):
        layout = Layout(stage=(Leaf("missing", "games/table/chrome.html:missing", str(found)),))
    else:
        layout = page.view(snapshot, context, found)
    return layout._replace(links=campaign.links(snapshot, context)) if campaign else layout


def _main(snapshot: Snapshot, page_request: PageRequest, context: ViewContext) -> Layout:
    campaign, game = REGISTRY.campaign(snapshot.table.kind), snapshot.game
    layout = game.rules.view(game.state, _context_for(game, context)) if game else Layout()
    if campaign:
        return layout.beside(campaign.view(snapshot, context))._replace(
            links=campaign.links(snapshot, context)
        )
    if game and game.rules.is_over(game.state) and not context.viewer.is_screen:
        view = (next_game_view(snapshot, page_request.base), context.viewer.is_gm)
        return layout.beside(
            Layout(stage=(Leaf("curtain", "games/table/settings.html:curtain", view),))
        )
    return layout
