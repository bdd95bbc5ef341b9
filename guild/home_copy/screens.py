"""The mark on every page of a home copy, and the way there and back."""

from datetime import UTC, datetime
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Layout, Leaf, Region
from games.engine.view_context import ViewContext
from games.stories.screens.hooks import Shelved
from games.stories.screens.shelf import handling
from games.table.commit.snapshot import Snapshot
from guild.home_copy.actions import UnmarkCopy
from guild.home_copy.rules import mark_in

_MACROS = "guild/home_copy/parts.html"
# Every screen of every table asks, and a table may have thousands of keepsakes.
_mark_in = memoised(mark_in)


class BannerView(NamedTuple):
    made: str
    with_link: bool


def moment(when: datetime) -> str:
    """As in "2 January 2027, 19:30 UTC". The server does not know its readers' time zone."""
    utc = when.astimezone(UTC)
    return f"{utc.day} {utc:%B %Y, %H:%M} UTC"


def banner(snapshot: Snapshot, context: ViewContext) -> Layout:
    if (mark := _mark_in(snapshot.keepsakes)) is None:
        return Layout()
    view = BannerView(moment(mark.made), not context.viewer.is_screen)
    return Layout((Leaf("guild-home-copy", f"{_MACROS}:banner", view),))


def guidance(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    if mark_in(snapshot.keepsakes) is None:
        return (Leaf("guild-at-home", f"{_MACROS}:way_home", context.base),)
    may_unmark = UnmarkCopy.why_not(snapshot, context.viewer) is None
    return (Leaf("guild-at-home", f"{_MACROS}:way_back", may_unmark),)


def saving(shelved: Shelved) -> tuple[Region, ...]:
    if not (shelved.ref.own and mark_in(shelved.snapshot.keepsakes)):
        return ()
    view = handling(shelved)
    return (Leaf(f"{shelved.id}-for-the-table", f"{_MACROS}:saving", view),)
