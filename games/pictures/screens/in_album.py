"""What showing adds to the Pictures panel."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person, Viewer
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.pictures.rules.gallery import Shown, WithGallery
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


def buttons(
    gallery: WithGallery, party: Party, viewer: Viewer, keys: Iterable[str]
) -> dict[str, ButtonsView]:
    """For each of these pictures of the viewer's, if they may show any."""
    if Show.why_not(gallery, viewer):
        return {}
    own = {each.picture: each for each in gallery.shown.values() if each.owner == viewer.reader}
    held = {(h.picture, h.holder) for h in gallery.handouts.values() if h.owner == viewer.reader}
    return {
        key: ButtonsView(
            key,
            key in own and own[key] is gallery.current,
            key in own and own[key].fog is not None,
            tuple([(each, (key, each.seat) in held) for each in party.players]),
        )
        for key in keys
    }


def below(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    gallery = gallery_of(snapshot)
    return _put_away(gallery.shown, gallery.showing or 0, context.base)


@memoised
def _put_away(shown: dict[int, Shown], showing: int, base: str) -> tuple[Region, ...]:
    """For a second look."""
    stills = stills_of({number: each for number, each in shown.items() if number != showing}, base)
    return (Leaf("shown-earlier", "games/pictures/stills.html:section", stills),) if stills else ()
