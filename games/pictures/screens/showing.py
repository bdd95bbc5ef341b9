"""The picture that is up, with its fog and markers, and a seat's handouts."""

from functools import lru_cache
from typing import NamedTuple

from django.conf import settings

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Region, Stack
from games.engine.text import initial
from games.engine.view_context import ViewContext
from games.pictures.rules.gallery import Exposure, Handout, Shown, WithGallery
from games.pictures.rules.keys import Area
from games.pictures.rules.markers import Piece, pieces
from games.pictures.rules.moves import MOST_POINTS, PointAt, Wipe
from games.pictures.screens import burning
from games.pictures.screens.stills import address

_MACRO = "games/pictures/shown.html:"
# Coarse, so that the shared screen holds still through most strokes.
_EXTENT_STEPS = 8


class Sheet(NamedTuple):
    """A picture's pixels, for one viewer."""

    id: str
    label: str
    width: int
    height: int
    source: str
    # Only under fog: see `burning.checksums`.
    checksums: str
    tile: int
    # Without its fog, for the GM to see dimly through it.
    whole: str
    # Round the part that has been uncovered, if any has.
    extent: Area | None

    @property
    def srcset(self) -> str:
        """For a picture with no tiles: the browser takes the size that its screen needs."""
        sizes = {self.width * side // self.tile: f"&side={side}" for side in burning.SHRUNK}
        sizes[self.width] = ""
        return ", ".join(
            f"{self.source}{query} {width}w" for width, query in sizes.items() if width
        )


class MarkerView(NamedTuple):
    key: str
    name: str
    letters: str
    seat: int | None
    foe: bool
    down: bool
    # None while it is off the map.
    at: tuple[float, float] | None = None
    # The players cannot see it.
    covered: bool = False


class WindowView(NamedTuple):
    sheet: Sheet
    markers: tuple[MarkerView, ...] = ()
    # Its entry, and where.
    ping: tuple[int, float, float] | None = None
    is_gm: bool = False
    is_screen: bool = False


class ToolsView(NamedTuple):
    shown: int
    has_fog: bool
    may_wipe: bool
    # The newest that can be taken back, or 0.
    stroke: int
    most_points: int


class TrayView(NamedTuple):
    shown: int
    markers: tuple[MarkerView, ...]
    placed: frozenset[str]
    is_open: bool


class HandoutView(NamedTuple):
    number: int
    pocketed: bool


def regions(gallery: WithGallery, context: ViewContext) -> tuple[Region, ...]:
    """For the main page. Every screen asks on every tap, so with nothing to show it is quick."""
    if gallery.showing is None and not gallery.handouts:
        return ()
    cast = pieces(context.game, context.party) if gallery.current else ()
    return _regions(gallery, cast, context.viewer, context.base)


@memoised
def _regions(
    gallery: WithGallery, cast: tuple[Piece, ...], viewer: Viewer, base: str
) -> tuple[Region, ...]:
    is_gm, may_wipe = (not move.why_not(gallery, viewer) for move in (PointAt, Wipe))
    on_show = _on_show(gallery, cast, base, is_gm, may_wipe, viewer.is_screen)
    return handouts(gallery, viewer, base, pocketed=False) + on_show


@memoised
def _on_show(
    gallery: WithGallery,
    cast: tuple[Piece, ...],
    base: str,
    is_gm: bool,
    may_wipe: bool,
    is_screen: bool,
) -> tuple[Region, ...]:
    """Every player is shown the same."""
    if gallery.showing is None or (shown := gallery.current) is None:
        return ()
    number, name = gallery.showing, f"map-{gallery.showing}"
    label = "The picture on show" if shown.fog is None else "The map, as far as it has been seen"
    markers = _markers(shown, cast, may_wipe)
    ping = (gallery.ping.number, gallery.ping.x, gallery.ping.y) if gallery.ping else None
    sheet = _sheet(name, label, shown, base, number, sees_through=may_wipe)
    window = WindowView(sheet, markers, ping, is_gm, is_screen)
    if not is_gm:
        return (_figure(window),)
    stroke = max(gallery.strokes, default=0) if may_wipe else 0
    tools = ToolsView(number, shown.fog is not None, may_wipe, stroke, MOST_POINTS)
    every = {each.key: _marker(each) for each in cast}
    # Without their places, so that moving one leaves the tray alone.
    every |= {each.key: each._replace(at=None) for each in markers}
    placed = frozenset(each.key for each in markers)
    tray = TrayView(number, tuple(every.values()), placed, tools.has_fog)
    bar = Leaf(f"{name}-tools", f"{_MACRO}tools", tools)
    return (_figure(window, bar, Leaf(f"{name}-tray", f"{_MACRO}tray", tray)),)


def handouts(
    gallery: WithGallery, viewer: Viewer, base: str, *, pocketed: bool
) -> tuple[Region, ...]:
    """The viewer's own, newest first. Acting for a seat shows neither its nor the GM's."""
    if viewer.seat is None or viewer.seat != viewer.reader:
        return ()
    held = _by_holder(gallery.handouts).get(viewer.seat)
    return _handouts(viewer.seat, held, base, pocketed) if held else ()


@memoised
def _by_holder(handouts: dict[int, Handout]) -> dict[int, dict[int, Handout]]:
    held: dict[int, dict[int, Handout]] = {}
    for number in sorted(handouts, reverse=True):
        held.setdefault(handouts[number].holder, {})[number] = handouts[number]
    return held


@memoised
def _handouts(seat: int, held: dict[int, Handout], base: str, pocketed: bool) -> tuple[Region, ...]:
    return tuple(
        _handout(number, each, base)
        for number, each in held.items()
        if each.picture and each.pocketed == pocketed
    )


def _handout(number: int, handout: Handout, base: str) -> Stack:
    name = f"{'pocketed' if handout.pocketed else 'handout'}-{number}"
    # Its fog never changes, so it needs no tiles.
    sheet = _sheet(name, "A picture for you alone", handout, base, number)._replace(checksums="")
    head = Leaf(f"{name}-head", f"{_MACRO}handout", HandoutView(number, handout.pocketed))
    return _figure(WindowView(sheet), head)


def _figure(window: WindowView, head: Leaf | None = None, foot: Leaf | None = None) -> Stack:
    name = window.sheet.id
    parts = (head, Leaf(f"{name}-frame", f"{_MACRO}window", window), foot)
    entry = "tools.js" if window.is_gm else "main.js"
    script = ("data-script", f"{settings.STATIC_URL}games/pictures/map/{entry}")
    return Stack(name, tuple(filter(None, parts)), "map", "figure", (script,))


def _sheet(
    name: str, label: str, exposure: Exposure, base: str, number: int, *, sees_through: bool = False
) -> Sheet:
    plate, whole = burning.plate_of(exposure), ""
    if sees_through and plate.fog is not None:
        whole = f"{address(base, number, plate._replace(fog=None))}&whole"
    source, checksums = address(base, number, plate), burning.checksums(plate)
    extent = None if plate.fog is None else exposure.mask.extent(_EXTENT_STEPS)
    return Sheet(
        name, label, plate.width, plate.height, source, checksums, burning.TILE, whole, extent
    )


@memoised
def _markers(shown: Shown, cast: tuple[Piece, ...], for_owner: bool) -> tuple[MarkerView, ...]:
    known, public = {each.key: each for each in cast}, shown.markers_for(None)
    return tuple(
        _marker(piece)._replace(at=(at.x, at.y), covered=key not in public)
        for key, at in sorted((shown.markers if for_owner else public).items())
        if (piece := Piece(key, at.name, foe=True) if at.name else known.get(key))
    )


@lru_cache(maxsize=512)
def _marker(piece: Piece) -> MarkerView:
    """Its letters tell it from the rest: Ghoul 12 is G12, and Mab Reed MR."""
    key, name, foe, seat, down = piece
    last = "".join(name.split()[1:][-1:])
    letters = initial(name) + (last[:2] if last.isdecimal() else last and initial(last))
    return MarkerView(key, name, letters, seat, foe, down)
