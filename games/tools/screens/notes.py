"""The topics to avoid, and a seat's private notes."""

from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region
from games.tools.rules.notes import MOST_PAGES, DropTopic, WriteNote
from games.tools.rules.state import Tools


class TopicsView(NamedTuple):
    topics: tuple[str, ...]
    may_drop: bool


class NotePage(NamedTuple):
    number: int
    text: str


def reminder(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    if not (viewer.is_gm and state.topics):
        return ()
    return (Leaf("tools-reminder", "games/tools/notes.html:reminder", len(state.topics)),)


def topics(state: Tools, viewer: Viewer) -> Leaf:
    view = TopicsView(tuple(state.topics), not DropTopic.why_not(state, viewer))
    return Leaf("tools-topics", "games/tools/notes.html:topics", view)


def private(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    """The reader's pages, and one blank page after them."""
    if viewer.reader is None or WriteNote.why_not(state, viewer):
        return ()
    written = state.notes.get(viewer.reader, {})
    last = max((page for page, text in written.items() if text), default=0)
    pages = tuple(NotePage(n, written.get(n, "")) for n in range(1, min(last + 1, MOST_PAGES) + 1))
    return (Leaf("tools-private", "games/tools/notes.html:private", pages),)
