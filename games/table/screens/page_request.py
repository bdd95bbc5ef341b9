"""What a browser asks to be shown: whose screen, which page and which panels."""

from typing import Any, NamedTuple

from games.engine.people import SCREEN, Viewer
from games.engine.refusal import Refusal
from games.table.commit import applying
from games.table.commit.registry import REGISTRY, Page
from games.table.commit.snapshot import Snapshot
from games.table.screens.dialogs import EVERY_PANEL

# A browser that needs more than this many panels asks for every one.
MOST_PANELS = 16
LONGEST_PANEL_ID = 80


class PageRequest(NamedTuple):
    # A seat's key, from its cookie; or the shared screen's, from its link.
    key: str
    # The scheme and host by which the browser reached the server.
    origin: str
    # The path of the main page as this device knows it.
    base: str
    page: Page | None = None
    query: tuple[tuple[str, str], ...] = ()
    acting_for: int | None = None
    # The ids of the panels to draw the contents of. One that the viewer lacks is ignored.
    panels: frozenset[str] = frozenset()

    def wants(self, panel: str) -> bool:
        return panel in self.panels or EVERY_PANEL in self.panels

    def viewer(self, snapshot: Snapshot) -> Viewer | None:
        """Who is looking, going by the table as it is now. None if they no longer may."""
        table = snapshot.table
        if not table.is_open or (self.page and self.page.kind not in ("", table.kind)):
            return None
        if self.key == table.screen_key:
            return SCREEN
        seat = applying.seat_of(snapshot, self.key)
        try:
            return None if seat is None else applying.viewer_of(snapshot, seat, self.acting_for)
        except Refusal:
            return None

    @property
    def fetches(self) -> bool:
        return self.page is not None and self.page.fetch is not None

    def fetch(self, snapshot: Snapshot, viewer: Viewer) -> Any:
        """What the page reads beyond the snapshot. If `fetches`, this queries the database."""
        if self.page is None or self.page.fetch is None:
            return dict(self.query)
        try:
            return self.page.fetch(snapshot, viewer, dict(self.query))
        except Refusal as refusal:
            return refusal


def panel_ids(given: object) -> frozenset[str] | None:
    """A list of panels from a query or a socket message. None if it is malformed or too large."""
    if not isinstance(given, list) or len(given) > MOST_PANELS:
        return None
    valid = all(isinstance(each, str) and len(each) <= LONGEST_PANEL_ID for each in given)
    return frozenset(given) if valid else None


def page_named(name: str) -> Page | None:
    """The live page with this name, or None for the main one. Raises KeyError for no such page."""
    return REGISTRY.pages[name] if name else None
