"""The one function that draws a live screen, for a page load, a push and a reconnect alike."""

from typing import Any

from msgspec.structs import replace

from games.engine import memo
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.regions import PICTURE_PLACE, Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.registry import REGISTRY, Page
from games.table.commit.snapshot import OpenGame, Snapshot
from games.table.screens import dialogs, invite, panels, spotlight, surroundings
from games.table.screens.journal_feed import Feed, Journal
from games.table.screens.page_request import PageRequest
from games.table.screens.surroundings import Surroundings

# How many snapshots an unused result is kept for, at least.
SWEEP_EVERY = 256

_SCROLLS = ("tabindex", "0")
_STAGE = (_SCROLLS,)
_CAST = (("aria-label", "At the table"), _SCROLLS)
_PICTURE = (("aria-label", "On show"),)
_DOCK = (("aria-label", "Your actions"),)
_SIDE = (("aria-label", "Journal and messages"),)
_MY_TURN = Leaf("turn", "games/table/chrome.html:turn")
_NOT_MY_TURN = Stack("no-turn", (), "leaf")


class ScreenRenderer:
    """Draws one table's screens, and remembers what the next drawing can reuse."""

    def __init__(self) -> None:
        self._cache: memo.Cache = {}
        self._followed = 0
        self._journal = Journal()
        self._snapshot: Snapshot | None = None
        self._basis: tuple[object, ...] = ()
        self._surroundings: dict[tuple[Viewer, str, Page | None, bool], Surroundings] = {}

    def draw(
        self,
        snapshot: Snapshot,
        page_request: PageRequest,
        viewer: Viewer,
        online: frozenset[int],
        found: Any,
    ) -> Stack:
        """`found` is what `page_request.fetch` returned."""
        token = memo.CACHE.set(self._cache)
        try:
            if snapshot is not self._snapshot:
                self._follow(snapshot)
            feed, party, game = self._journal.feed(viewer), snapshot.table.party, snapshot.game
            context = ViewContext(
                viewer,
                party,
                online,
                feed.result,
                snapshot.keepsakes,
                page_request.base,
                spotlight.overlooked(feed.turns(), party) if viewer.is_gm else (),
                game and (game.rules.key, game.state),
            )
            page = page_request.page
            own = _page(snapshot, page, context, found) if page else _main_page(snapshot, context)
            around = self._around(snapshot, page_request, context)
            return _placed(snapshot, page_request, context, own, around, feed)
        finally:
            memo.CACHE.reset(token)

    def _follow(self, snapshot: Snapshot) -> None:
        self._journal.follow(snapshot)
        basis, self._basis = self._basis, surroundings.basis(snapshot)
        if basis != self._basis:
            self._surroundings = {}
        self._snapshot = snapshot
        self._followed += 1
        if self._followed % SWEEP_EVERY == 0:
            memo.sweep(self._cache)

    def _around(
        self, snapshot: Snapshot, page_request: PageRequest, context: ViewContext
    ) -> Surroundings:
        moved = invite.should_invite_back(page_request, context.viewer)
        key = (context.viewer, context.base, page_request.page, moved)
        around = self._surroundings.get(key)
        if around is None:
            around = self._surroundings[key] = Surroundings(snapshot, page_request, context, moved)
        return around


def _placed(
    snapshot: Snapshot,
    page_request: PageRequest,
    context: ViewContext,
    own: Layout,
    around: Surroundings,
    feed: Feed,
) -> Stack:
    viewer, table, tools, chrome = context.viewer, snapshot.table, around.tools, around.chrome
    menu, panel_dialogs = around.menu(own)
    if page_request.panels and viewer.seat is not None:
        panel_dialogs = dialogs.filled(panel_dialogs, _opened(snapshot, page_request, context, own))
    picture = () if page_request.page else own.picture
    if tools.picture and not page_request.page:
        # Its markers follow the game.
        picture += snapshot.tools.rules.view(snapshot.tools.state, context).picture
    side = (*tools.side, *own.side, feed.log)
    if viewer.seat is not None:
        side += (chrome.journal_foot,)
    if viewer.seat is None or (own.gathering and viewer.is_gm):
        reach = invite.reach("reach", table, page_request) if viewer.is_gm else ()
        side = (invite.invite_card("welcome", table, page_request), *reach, *side)
    side_css = "side gathering" if own.gathering else "side in-play" if snapshot.game else "side"
    alerts = feed.alerts
    # A page that has the turn's controls itself does not send anyone back to the main one.
    on_main_page = own.my_turn
    if page_request.page:
        on_main_page = (
            not (own.my_turn or viewer.is_screen) and _main_page(snapshot, context).my_turn
        )
    if on_main_page:
        # Named by the seat's last move, so that a phone that slept can tell one turn from the next.
        since = feed.last_move(snapshot.game_number)
        alerts = (Leaf("turn-alert", "games/table/alerts.html:turn", since), *alerts)
    children = (
        *chrome.top,
        *menu,
        *_stage(viewer, own.stage, tools.stage, picture),
        Stack("cast", own.cast + tools.cast, "cast", "section", _CAST),
        Stack("side", side, side_css, "aside", _SIDE),
        Stack("dock", own.dock, "dock", "section", _DOCK),
        panel_dialogs,
        chrome.pause,
        Stack("alerts", alerts + chrome.alerts.children, "leaf") if alerts else chrome.alerts,
        _MY_TURN if own.my_turn or on_main_page else _NOT_MY_TURN,
    )
    return Stack("app", children, chrome.css, "div", chrome.attributes)


def _stage(
    viewer: Viewer, own: tuple[Region, ...], tools: tuple[Region, ...], picture: tuple[Region, ...]
) -> tuple[Stack, ...]:
    """The shared screen has the picture beside the stage, where it is never zoomed or paged."""
    if viewer.seat is None:
        return (
            Stack("stage", own + tools, "stage", "main", _STAGE),
            Stack("picture", picture, "stage-picture", "section", _PICTURE),
        )
    if PICTURE_PLACE in own:
        at = own.index(PICTURE_PLACE)
        own, picture = own[:at], picture + own[at + 1 :]
    return (Stack("stage", own + picture + tools, "stage", "main", _STAGE),)


def _opened(
    snapshot: Snapshot, page_request: PageRequest, context: ViewContext, own: Layout
) -> list[Panel]:
    """A closed panel's regions are never looked at, so they are neither compared nor rendered."""
    every = own.panels + surroundings.tools_layout(snapshot, context).panels
    opened = [each for each in every if page_request.wants(each.id)]
    return opened + panels.opened(snapshot, page_request, context)


def _context_for(game: OpenGame, context: ViewContext) -> ViewContext:
    """A finished game is drawn with its own names and seating."""
    if game.party is None:
        return context
    return replace(context, party=game.party, viewer=context.viewer.looking_back(game.party))


def _page(snapshot: Snapshot, page: Page, context: ViewContext, found: Any) -> Layout:
    if isinstance(found, Refusal):
        layout = Layout(stage=(Leaf("missing", "games/table/chrome.html:missing", str(found)),))
    else:
        layout = page.view(snapshot, context, found)
    if campaign := REGISTRY.campaign(snapshot.table.kind):
        layout = replace(layout, links=campaign.links(snapshot, context))
    return layout


def _main_page(snapshot: Snapshot, context: ViewContext) -> Layout:
    campaign, game = REGISTRY.campaign(snapshot.table.kind), snapshot.game
    layout = game.rules.view(game.state, _context_for(game, context)) if game else Layout()
    if campaign:
        return replace(
            layout.beside(campaign.view(snapshot, context)), links=campaign.links(snapshot, context)
        )
    if game and game.rules.is_over(game.state) and not context.viewer.is_screen:
        view = panels.game_view(snapshot, context)
        ending = Leaf("game-over", "games/table/settings.html:game_over", view)
        return layout.beside(Layout(stage=(ending,)))
    return layout
