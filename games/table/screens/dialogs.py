"""Panels as dialogs. A dialog is empty until its browser asks for that panel by id."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.engine import folds
from games.engine.regions import Leaf, Panel, Region, Stack

# In place of an id, this asks for every panel that the viewer has.
EVERY_PANEL = "*"
ALL_PANELS = frozenset({EVERY_PANEL})

# The server draws nothing in a closed body, so a morph leaves alone what the browser has put there.
_CLOSED = (("hx-morph-skip-children", ""),)


class Heading(NamedTuple):
    """What is shown of a panel while it is closed."""

    id: str
    title: str
    icon: str


@lru_cache(maxsize=256)
def _dialog(name: str, title: str) -> Stack:
    head = Leaf(f"{name}-head", "games/table/chrome.html:modal_head", title)
    body = Stack(f"{name}-body", (), "modal-body", "div", _CLOSED)
    return Stack(name, (head, body), "modal", "dialog", (("aria-label", title),))


def all_closed(headings: Iterable[Heading]) -> Stack:
    closed = tuple(_dialog(each.id, each.title) for each in headings if each.title)
    return Stack("panels", closed, "leaf")


def filled(closed: Stack, panels: Sequence[Panel]) -> Stack:
    """The dialogs from `all_closed`, with these panels' contents in theirs."""
    opened: dict[str, Region] = {}
    unfolded = {each.id: each.contents for each in panels if not each.title}
    for panel in (each for each in panels if each.title):
        dialog = _dialog(panel.id, panel.title)
        body: Region = Stack(f"{panel.id}-body", panel.contents, "modal-body")
        if unfolded:
            body = folds.loaded(body, unfolded)
        opened[panel.id] = replace(dialog, children=(dialog.children[0], body))
    return replace(closed, children=tuple(opened.get(each.id, each) for each in closed.children))


def contents(screen: Stack, panel: str) -> tuple[Region, ...] | None:
    """What a drawn screen has in one panel. None if its viewer has no such panel."""
    found: Region | None = screen
    for name in ("panels", panel, f"{panel}-body"):
        children = found.children if isinstance(found, Stack) else ()
        found = next((each for each in children if each.id == name), None)
    return found.children if isinstance(found, Stack) else None
