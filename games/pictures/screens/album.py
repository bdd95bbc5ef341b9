"""The Pictures panel, and the stylesheets that pictures and portraits need on every screen."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple
from zlib import crc32

from games.engine.keepsakes import Keepsake, keepsakes_of
from games.engine.memo import memoised
from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.pictures.actions.album import AddPicture
from games.pictures.actions.portraits import sitters
from games.pictures.rules import portraits
from games.pictures.rules.gallery import FILED, Filed, WithGallery
from games.pictures.rules.keys import album_of
from games.pictures.screens import in_album
from games.pictures.selectors.shown import gallery_of
from games.table.commit.snapshot import Snapshot

TEMPLATE = "games/pictures/album.html"
# Fewer than this cannot fill a table, so there is no call to offer to forget any.
MANY_SHOWN = 40


class EarliestView(NamedTuple):
    filed: int
    pictures: int


class PictureView(NamedTuple):
    base: str
    key: str
    name: str
    label: str
    buttons: Hashable


def view(snapshot: Snapshot, context: ViewContext) -> Layout:
    panel = Panel("pictures", "Pictures", (), "image", partial(_contents, snapshot, context))
    styles = _styles(snapshot.keepsakes, snapshot.game_number, context.base)
    keys = _keys(context.viewer.reader, snapshot.keepsakes) if context.viewer.is_gm else ()
    hands = in_album.fold_panels(gallery_of(snapshot), context.party, keys)
    return Layout(side=styles, panels=(panel, *hands))


@memoised
def _keys(seat: int | None, keepsakes: tuple[Keepsake, ...]) -> tuple[str, ...]:
    return tuple(album_of(keepsakes, seat))


@memoised
def _styles(keepsakes: tuple[Keepsake, ...], game: int | None, base: str) -> tuple[Region, ...]:
    """The address changes with the portraits, so that an open page fetches them again."""
    current = sorted(portraits.current(keepsakes, game).items())
    sheet = f"{base}portraits.css?v={crc32(repr(current).encode()):x}" if current else ""
    return (Leaf("pictures-styles", f"{TEMPLATE}:styles", sheet),)


def _contents(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    own = () if AddPicture.why_not(snapshot, context.viewer) else _own(snapshot, context)
    played = tuple(each for each in sitters(snapshot) if each.seat == context.viewer.seat)
    faces = (Leaf("album-portraits", f"{TEMPLATE}:portraits", played),) if played else ()
    # The GM came to show a picture, and a player more likely for a portrait.
    middle = (
        (*own, *faces, *_making_room(context.keepsakes)) if context.viewer.is_gm else (*faces, *own)
    )
    return (*in_album.above(snapshot, context), *middle, *in_album.below(snapshot, context))


@memoised
def _making_room(keepsakes: tuple[Keepsake, ...]) -> tuple[Region, ...]:
    filed = {
        int(each.key): len(Filed.model_validate_json(each.json).shown)
        for each in keepsakes_of(keepsakes, FILED, None)
        if each.key.isdecimal()
    }
    if sum(filed.values()) < MANY_SHOWN:
        return ()
    return (Leaf("album-room", f"{TEMPLATE}:make_room", EarliestView(*min(filed.items()))),)


def _own(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    gallery = gallery_of(snapshot)
    return _cards(context.keepsakes, gallery, context.party, context.viewer, context.base)


@memoised
def _cards(
    keepsakes: tuple[Keepsake, ...], gallery: WithGallery, party: Party, viewer: Viewer, base: str
) -> tuple[Region, ...]:
    album = album_of(keepsakes, viewer.reader)
    buttons, cards = in_album.buttons(gallery, viewer, album), []
    for key, info in album.items():
        view = PictureView(base, key, info.name, info.name or "Untitled", buttons.get(key))
        parts: tuple[Region, ...] = (Leaf(f"album-{key}-picture", f"{TEMPLATE}:picture", view),)
        if buttons:
            parts += in_album.hand_to(gallery, party, key, len(album))
        label = (("aria-label", view.label),)
        cards.append(Stack(f"album-{key}", parts, "card", "article", label))
    adding = Leaf("album-adding", f"{TEMPLATE}:adding", bool(cards))
    return adding, Stack("album", tuple(cards), "grid album")
