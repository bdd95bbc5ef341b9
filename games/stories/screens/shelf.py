"""The shelf: a seat's own adventures, and the ready-made ones by their pitch alone."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import NamedTuple

from msgspec.structs import replace

from games import limits
from games.engine.refusal import Refusal
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.text import count
from games.engine.view_context import ViewContext
from games.stories.actions import keeping
from games.stories.rules.collection import OutlineRef, outdated
from games.stories.rules.outline import Outline
from games.stories.screens import places
from games.stories.screens.hooks import Shelved, hooks_of
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot

UNTITLED = "Untitled adventure"

View = Callable[[Snapshot, ViewContext, Mapping[str, str]], Layout]

# The styles, and a request for whatever the author has saved at other tables.
_PREAMBLE = Leaf("stories-preamble", "games/stories/shelf.html:preamble")


class TopView(NamedTuple):
    newest: str
    most_bytes: int


class CoverView(NamedTuple):
    name: str
    label: str
    pitch: str
    outdated: bool


class HandlingView(NamedTuple):
    """What can be done with any adventure, whatever its game."""

    ref: OutlineRef
    name: str
    read: str
    paper: str
    file: str
    newest: str
    # Where to go once it is deleted, if its page goes with it.
    afterwards: str


def for_authors(view: View) -> View:
    """Dress a page of adventures, and show a refusal in place of it."""

    @wraps(view)
    def guarded(snapshot: Snapshot, context: ViewContext, query: Mapping[str, str]) -> Layout:
        try:
            layout = view(snapshot, context, query)
        except Refusal as refusal:
            layout = Layout((Leaf("missing", "games/table/chrome.html:missing", str(refusal)),))
        if context.viewer.is_screen:
            return layout
        return replace(layout, stage=(_PREAMBLE, *layout.stage), links=(places.SHELF_LINK,))

    return guarded


def handling(shelved: Shelved, afterwards: str = "") -> HandlingView:
    base, ref = shelved.context.base, shelved.ref
    shelf, query = places.shelf_url(base), places.query(ref)
    return HandlingView(
        ref=ref,
        name=shelved.outline.name or UNTITLED,
        read=places.editor_url(base, ref),
        paper=f"{shelf}print/{query}",
        file=f"{shelf}file/{query}",
        newest=places.newest_url(base),
        afterwards=afterwards,
    )


def label_of(shelved: Shelved) -> str:
    outline = shelved.outline
    parts = (hooks_of(shelved.snapshot).label(outline), count(len(outline.scenes), "scene"))
    return " · ".join(filter(None, parts))


def _card(shelved: Shelved, is_outdated: bool) -> Stack:
    view, own = handling(shelved), shelved.ref.own
    cover = CoverView(view.name, label_of(shelved), shelved.outline.pitch, is_outdated)
    buttons = hooks_of(shelved.snapshot).buttons(shelved)
    if own:
        buttons += (Leaf(f"{shelved.id}-edit", "games/stories/shelf.html:edit", view.read),)
    children = (
        Leaf(f"{shelved.id}-cover", "games/stories/shelf.html:cover", cover),
        Stack(f"{shelved.id}-buttons", buttons, "row"),
        Leaf(f"{shelved.id}-handling", "games/stories/shelf.html:folded", view),
    )
    return Stack(shelved.id, children, "card shelved", "article", (("aria-label", view.name),))


def _section(name: str, title: str, cards: list[Stack]) -> tuple[Region, ...]:
    heading = Leaf(f"{name}-heading", "games/stories/shelf.html:heading", title)
    return (heading, Stack(name, tuple(cards), "grid shelf")) if cards else ()


@for_authors
def _view(snapshot: Snapshot, context: ViewContext, query: Mapping[str, str]) -> Layout:
    seat = keeping.reader_of(context.viewer)

    def cards(found: Mapping[str, Outline], own: bool) -> list[Stack]:
        old = outdated(found)
        return [
            _card(Shelved(snapshot, context, OutlineRef(key=key, own=own), outline), key in old)
            for key, outline in found.items()
        ]

    own = cards(keeping.collection_of(snapshot).own(snapshot.keepsakes, seat), own=True)
    ready_made = cards(keeping.ready_made_for(snapshot, context.viewer), own=False)
    top = TopView(places.newest_url(context.base), limits.ADVENTURE_FILE_BYTES)
    makers = (
        *hooks_of(snapshot).makers(snapshot, context),
        Leaf("shelf-new", "games/stories/shelf.html:new", top),
    )
    nothing = Leaf("shelf-empty", "games/stories/shelf.html:empty", bool(ready_made))
    return Layout(
        stage=(
            Leaf("shelf-top", "games/stories/shelf.html:top"),
            Stack("shelf-makers", makers, "row bottom"),
            *hooks_of(snapshot).notes(snapshot, context),
            *(_section("shelf-own", "Yours", own) or (nothing,)),
            *_section("shelf-ready-made", "Ready-made", ready_made),
        )
    )


SHELF = Page(places.SHELF_LINK.page, places.SHELF_LINK.title, _view)
