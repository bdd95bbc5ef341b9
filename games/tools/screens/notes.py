"""The Notes panel: the topics to avoid, the GM's clocks, and a seat's private notes."""

from functools import partial
from hashlib import sha256
from typing import NamedTuple

from games.engine import folds
from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region, Stack
from games.tools.rules.notes import MOST_PAGES, DropTopic, WriteNote
from games.tools.rules.state import Tools
from games.tools.screens import clocks

_MACRO = "games/tools/notes.html:"
_TOPICS_HEAD = Leaf("tools-topics-head", f"{_MACRO}topics_head")
_TOPICS_FOOT = Leaf("tools-topics-foot", f"{_MACRO}topics_foot")
_WHO_READS = Leaf("tools-private-rule", f"{_MACRO}who_reads")


class TopicView(NamedTuple):
    topic: str
    may_drop: bool


class NotePage(NamedTuple):
    number: int
    text: str


def reminder(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    if not (viewer.is_gm and state.topics):
        return ()
    return (Leaf("tools-reminder", f"{_MACRO}reminder", len(state.topics)),)


def panel(state: Tools, viewer: Viewer) -> Panel:
    return Panel("tools-notes", "Notes", (), "notebook-pen", partial(_contents, state, viewer))


@memoised
def _contents(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    return (topics(state, viewer), *clocks.controls(state, viewer), *private(state, viewer))


def topics(state: Tools, viewer: Viewer) -> Stack:
    return _topics(state.topics, not DropTopic.why_not(state, viewer))


@memoised
def _topics(topics: list[str], may_drop: bool) -> Stack:
    """Each is named by its words alone, so that its id says nothing of when it was added."""
    rows = (
        Leaf(
            f"topic-{sha256(each.encode()).hexdigest()[:12]}",
            f"{_MACRO}topic",
            TopicView(each, may_drop),
        )
        for each in dict.fromkeys(topics)
    )
    return Stack("tools-topics", (_TOPICS_HEAD, *rows, _TOPICS_FOOT), "card", "section")


def private(state: Tools, viewer: Viewer) -> tuple[Region, ...]:
    """The reader's pages, and one blank page after them."""
    if viewer.reader is None or WriteNote.why_not(state, viewer):
        return ()
    written = state.notes.get(viewer.reader, {})
    last = max((page for page, text in written.items() if text), default=0)
    pages = (
        Leaf(f"tools-page-{n}", f"{_MACRO}page", NotePage(n, written.get(n, "")))
        for n in range(1, min(last + 1, MOST_PAGES) + 1)
    )
    return (folds.secret("tools-private", "Private notes", (_WHO_READS, *pages)),)
