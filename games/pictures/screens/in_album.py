"""What showing adds to the Pictures panel."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from games.engine import folds
from games.engine.memo import memoised
from games.engine.people import Party, Person, Viewer
from games.engine.regions import Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.pictures.rules.gallery import Shown, WithGallery
from games.pictures.rules.moves import Show
from games.pictures.screens import showing
from games.pictures.screens.stills import stills_of
from games.pictures.selectors.shown import gallery_of
from games.table.commit.snapshot import Snapshot

_TEMPLATE = "games/pictures/in_album.html"
# Each picture has a button for each player. With more than this, they load as they are unfolded.
MOST_BUTTONS_SENT = 300


class ButtonsView(NamedTuple):
    key: str
    is_up: bool
    has_fog: bool


class HandView(NamedTuple):
    key: str
    # Each player, and whether they hold it.
    players: tuple[tuple[Person, bool], ...]


def above(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    return showing.handouts(gallery_of(snapshot), context.viewer, context.base, pocketed=True)


def buttons(gallery: WithGallery, viewer: Viewer, keys: Iterable[str]) -> dict[str, ButtonsView]:
    """For each of these pictures of the viewer's, if they may show any."""
    if Show.why_not(gallery, viewer):
        return {}
    own = {each.picture: each for each in gallery.shown.values() if each.owner == viewer.reader}
    return {
        key: ButtonsView(
            key,
            key in own and own[key] is gallery.current,
            key in own and own[key].fog is not None,
        )
        for key in keys
    }


def hand_to(gallery: WithGallery, party: Party, key: str, pictures: int) -> tuple[Region, ...]:
    """The GM's fold of players, for one picture in an album of this many."""
    name = f"hand-{key}"
    heading = Leaf(f"{name}-heading", f"{_TEMPLATE}:hand_to")
    if _is_crowded(party, pictures):
        return (folds.unloaded(folds.fold(name, heading, ()), "hand-to"),)
    return (folds.fold(name, heading, _players(gallery, party, key)),) if party.players else ()


def fold_panels(gallery: WithGallery, party: Party, keys: Collection[str]) -> tuple[Panel, ...]:
    """What goes in the folds that `hand_to` leaves unloaded."""
    if not _is_crowded(party, len(keys)):
        return ()
    return tuple(
        Panel(f"hand-{key}", "", (), "", partial(_players, gallery, party, key)) for key in keys
    )


def _is_crowded(party: Party, pictures: int) -> bool:
    return pictures * len(party.players) > MOST_BUTTONS_SENT


def _players(gallery: WithGallery, party: Party, key: str) -> tuple[Region, ...]:
    handouts = gallery.handouts.values()
    held = {each.holder for each in handouts if (each.picture, each.owner) == (key, party.chair)}
    view = HandView(key, tuple((each, each.seat in held) for each in party.players))
    return (Leaf(f"hand-{key}-players", f"{_TEMPLATE}:players", view),)


def below(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    gallery = gallery_of(snapshot)
    return _put_away(gallery.shown, gallery.showing or 0, context.base)


@memoised
def _put_away(shown: dict[int, Shown], showing: int, base: str) -> tuple[Region, ...]:
    """For a second look."""
    stills = stills_of({number: each for number, each in shown.items() if number != showing}, base)
    return (Leaf("shown-earlier", "games/pictures/stills.html:section", stills),) if stills else ()
