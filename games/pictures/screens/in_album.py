"""What showing adds to the Pictures panel."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.pictures.rules.moves import Show
from games.pictures.screens import showing
from games.pictures.screens.stills import stills_of
from games.pictures.selectors.shown import gallery_of
from games.table.commit.snapshot import Snapshot


class ButtonsView(NamedTuple):
    key: str
    is_up: bool
    has_fog: bool
    # Each player, and whether they hold it.
    players: tuple[tuple[Person, bool], ...]


def above(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    return showing.handouts(gallery_of(snapshot), context.viewer, context.base, pocketed=True)


def buttons(snapshot: Snapshot, context: ViewContext, key: str) -> Hashable:
    gallery, own = gallery_of(snapshot), (key, context.viewer.reader)
    if Show.why_not(gallery, context.viewer):
        return None
    shown = next((s for s in gallery.shown.values() if (s.picture, s.owner) == own), None)
    holders = {h.holder for h in gallery.handouts.values() if (h.picture, h.owner) == own}
    return ButtonsView(
        key,
        shown is not None and shown is gallery.current,
        shown is not None and shown.fog is not None,
        tuple((each, each.seat in holders) for each in context.party.players),
    )


def below(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    """What has been put away, for a second look."""
    gallery = gallery_of(snapshot)
    earlier = {number: each for number, each in gallery.shown.items() if number != gallery.showing}
    stills = stills_of(earlier, context.base)
    return (Leaf("shown-earlier", "games/pictures/stills.html:section", stills),) if stills else ()
