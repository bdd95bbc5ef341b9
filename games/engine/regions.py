"""A screen as data: a small tree of regions, so that only the changed ones are drawn and sent.

What every viewer needs anew on every tap is a msgspec `Struct`, which is made and read in a third
of a `NamedTuple`'s time.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

from msgspec import Struct


class Leaf(Struct, frozen=True, cache_hash=True):
    """One template macro, such as "games/ez/vote.html:card", and the view object it is given.

    A view is a `NamedTuple` of plain values and tuples. Equal views are rendered once, for
    everyone, so a macro must read nothing but its view.
    """

    id: str
    macro: str
    view: Hashable = None


class Stack(Struct, frozen=True):
    """An element that holds regions. One that is added, moved or removed leaves the rest alone."""

    id: str
    children: tuple["Region", ...]
    css: str = ""
    tag: str = "div"
    attributes: tuple[tuple[str, str], ...] = ()


Region: TypeAlias = Leaf | Stack

# Where in a seat's stage the picture on show goes. Without one, it goes last.
PICTURE_PLACE = Stack("picture-place", (), "leaf")


class Panel(Struct, frozen=True):
    """Regions kept one tap away, in a dialog that any `data-open="<id>"` button opens.

    With an `icon` (a Lucide name) it also gets a button in the screen's menu. With no `title` it
    has no dialog: it fills a `folds.unloaded` in another panel, while that is unfolded.
    """

    id: str
    title: str
    regions: tuple[Region, ...]
    icon: str = ""
    # Makes more regions, which cost too much to build on every tap. It is called only while open.
    deferred: Callable[[], tuple[Region, ...]] = tuple

    @property
    def contents(self) -> tuple[Region, ...]:
        return self.regions + self.deferred()


class Link(NamedTuple):
    """A way to another live page of the table, by that page's name."""

    page: str
    title: str
    icon: str


class Layout(Struct, frozen=True):
    """One viewer's regions, by role. The table decides where each role goes on each device."""

    # What is happening now.
    stage: tuple[Region, ...] = ()
    # Everyone at a glance.
    cast: tuple[Region, ...] = ()
    # What this viewer can do now: under the thumb on a phone.
    dock: tuple[Region, ...] = ()
    # Above the journal.
    side: tuple[Region, ...] = ()
    panels: tuple[Panel, ...] = ()
    links: tuple[Link, ...] = ()
    # It is this viewer's turn: the phone may chime or buzz.
    my_turn: bool = False
    # The shared screen shows the QR code large, because people are still arriving.
    gathering: bool = False
    # The picture or map on show: beside the stage on the shared screen, and elsewhere in it.
    picture: tuple[Region, ...] = ()

    def beside(self, other: "Layout") -> "Layout":
        """Both layouts on one screen, this one's regions first."""
        return Layout(
            self.stage + other.stage,
            self.cast + other.cast,
            self.dock + other.dock,
            self.side + other.side,
            self.panels + other.panels,
            self.links + other.links,
            self.my_turn or other.my_turn,
            self.gathering or other.gathering,
            self.picture + other.picture,
        )
