"""A picture as somebody may see it: the fog is painted over its pixels before they are encoded.

A browser asks only for the rectangle of tiles that a wipe has changed, at the size that it shows
them. Pillow releases the GIL while it works, and requests have threads of their own, so no tap
waits for this.
"""

import zlib
from base64 import urlsafe_b64encode
from functools import lru_cache
from itertools import product
from math import ceil
from threading import Lock, Semaphore
from typing import TYPE_CHECKING, NamedTuple

from django.utils.crypto import salted_hmac

from games.pictures import encoding, store
from games.pictures.rules.fog import Fog
from games.pictures.rules.gallery import Exposure

if TYPE_CHECKING:
    from PIL import Image

# A picture's longer side on a live screen, and in a recap.
LARGE, SMALL = 2560, 1280
# A multiple of JPEG's blocks, so that pieces that were encoded apart meet with no seam.
TILE = 256
# What a tile can be shrunk to, for a small screen. static/games/pictures/map/tiles.js has the same.
SHRUNK = (64, 96, 128)
# static/games/pictures/map/map.css has the same colour.
FOG_COLOUR = (40, 44, 54)
# The fog's edge is worked out on a grid this many times finer than its cells.
FINER = 4
# Steps of that grid that stay wholly covered, inside what is uncovered. Scaling and the stored
# JPEG both smear a pixel into its neighbours, and this keeps the smear under the fog.
GUARD = 3
# In cells: how far the soft edge lets one cell affect the pixels around it.
REACH = 5
_SOFT_EDGE = [min(255, max(0, (level - 128) * 255 // 112)) for level in range(256)]

# Lock striping: the screens of a table all ask for the same thing at once, and it is made once.
_LOCKS, _BURNING = ([Lock() for _ in range(64)] for _ in range(2))
# Bounds the memory that a page of many pictures can take.
_DECODING = Semaphore(2)

# Left, top, right and bottom.
Box = tuple[int, int, int, int]
# The same, in tiles.
Tiles = Box


class Missing(LookupError):
    """The server does not have the picture."""


class Plate(NamedTuple):
    """All that decides a picture's pixels. It holds the key, so it never goes in a view."""

    picture: str
    width: int
    height: int
    fog: Fog | None

    @property
    def columns(self) -> int:
        return ceil(self.width / TILE)

    @property
    def rows(self) -> int:
        return ceil(self.height / TILE)


def plate_of(exposure: Exposure, longest: int = LARGE) -> Plate:
    width, height = encoding.fitted((exposure.width, exposure.height), longest)
    return Plate(exposure.picture, width, height, None if exposure.fog is None else exposure.mask)


@lru_cache(maxsize=256)
def version(plate: Plate) -> str:
    """Names these pixels in a URL. It is keyed, so a guess at the picture cannot be checked."""
    return salted_hmac("shown", repr(plate), algorithm="sha256").hexdigest()[:16]


@lru_cache(maxsize=64)
def checksums(plate: Plate) -> str:
    """Of the fog that bears on each tile, in reading order."""
    if (fog := plate.fog) is None:
        return ""
    across = [_cells(at, plate.width, fog.columns) for at in range(plate.columns)]
    strips = [[row % (1 << span.stop) >> span.start for row in fog.rows] for span in across]
    down = (_cells(at, plate.height, len(fog.rows)) for at in range(plate.rows))
    sums = (zlib.crc32(repr(strip[span]).encode()) for span in down for strip in strips)
    return " ".join(urlsafe_b64encode(each.to_bytes(4))[:6].decode() for each in sums)


def _cells(tile: int, pixels: int, cells: int) -> slice:
    first, last = (edge * TILE * cells / pixels for edge in (tile, tile + 1))
    return slice(max(0, int(first) - REACH), ceil(last) + REACH)


def encoded(plate: Plate, tiles: Tiles | None = None, side: int = TILE) -> bytes:
    """The whole picture, or some of its tiles: a JPEG, or shrunk, a WebP. Raises `Missing`."""
    with _LOCKS[hash((plate.picture, side)) % len(_LOCKS)]:
        return _encoded(plate, tiles or (0, 0, plate.columns, plate.rows), side, tiles is not None)


@lru_cache(maxsize=32)
def _encoded(plate: Plate, tiles: Tiles, side: int, is_live: bool) -> bytes:
    if is_live:
        with _BURNING[hash(plate.picture) % len(_BURNING)]:
            image = _kept_burnt(plate, tiles)
    else:
        image = _burnt(_decoded(plate.picture, plate.width, plate.height), plate.fog, tiles)
    if side == TILE:
        return encoding.jpeg(image)
    # Shrunk only now, since shrinking smears a pixel further than the guard allows for.
    return encoding.webp(image, ceil(max(image.size) * side / TILE))


@lru_cache(maxsize=2)
def _kept_burnt(plate: Plate, tiles: Tiles) -> "Image.Image":
    """Screens of every size ask for the same tiles at once."""
    return _burnt(_kept_decoded(plate.picture, plate.width, plate.height), plate.fog, tiles)


def _burnt(picture: "Image.Image", fog: Fog | None, tiles: Tiles) -> "Image.Image":
    """Blending is slow, so it is done only on the tiles that the fog's edge crosses."""
    from PIL import Image

    left, top, right, bottom = box = _pixels(tiles, picture)
    if fog is None:
        return picture.crop(box)
    image, cover = Image.new("RGB", (right - left, bottom - top), FOG_COLOUR), _cover(fog)
    for column, row in product(range(tiles[0], tiles[2]), range(tiles[1], tiles[3])):
        box = _pixels((column, row, column + 1, row + 1), picture)
        x0, x1 = (edge * cover.width / picture.width for edge in box[0::2])
        y0, y1 = (edge * cover.height / picture.height for edge in box[1::2])
        # With the steps around it that scaling reads.
        around = (max(0, int(x0) - 1), max(0, int(y0) - 1), ceil(x1) + 1, ceil(y1) + 1)
        thinnest, thickest = cover.crop(_within(around, cover)).getextrema()
        if thinnest == 255:
            continue
        tile = picture.crop(box)
        if thickest:
            mask = cover.resize(tile.size, Image.Resampling.BILINEAR, (x0, y0, x1, y1))
            tile.paste(FOG_COLOUR, mask=mask)
        image.paste(tile, (box[0] - left, box[1] - top))
    return image


def _pixels(tiles: Tiles, picture: "Image.Image") -> Box:
    left, top, right, bottom = (edge * TILE for edge in tiles)
    return _within((left, top, right, bottom), picture)


def _within(box: Box, image: "Image.Image") -> Box:
    return box[0], box[1], min(box[2], image.width), min(box[3], image.height)


def _decoded(picture: str, width: int, height: int) -> "Image.Image":
    with _DECODING:
        image = store.image(picture, max(width, height))
        if image is None:
            raise Missing
        return image if image.size == (width, height) else image.resize((width, height))


# The maps that are being wiped now, at up to 26 MB each.
_kept_decoded = lru_cache(maxsize=6)(_decoded)


@lru_cache(maxsize=8)
def _cover(fog: Fog) -> "Image.Image":
    """The fog's opacity. Its edge is eroded and then blurred, so it fades on the clear side."""
    from PIL import Image, ImageChops, ImageFilter

    cells = Image.frombytes("1", (fog.columns, len(fog.rows)), fog.bits, "raw", "1;R")
    clear = cells.resize((cells.width * FINER, cells.height * FINER)).convert("L")
    eroded = clear.filter(ImageFilter.BoxBlur(GUARD)).point([0] * 255 + [255])
    soft = eroded.filter(ImageFilter.GaussianBlur(FINER)).point(_SOFT_EDGE)
    return ImageChops.invert(ImageChops.darker(soft, eroded))
