"""A picture's bytes by its key, stored or drawn. The caller has decided who may see them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from django.db.models import Sum
from django.utils import timezone

from games.models import Picture
from games.pictures import encoding
from games.pictures.encoding import Encoded
from games.pictures.rules.keys import DRAWN, PictureInfo

if TYPE_CHECKING:
    from PIL import Image

_DRAW: dict[str, Callable[[str], "Image.Image"]] = {}


def add_drawn(
    source: str, info: Callable[[str], PictureInfo | None], draw: Callable[[str], "Image.Image"]
) -> None:
    """Offer pictures under the keys "source:name". `draw` is only given names that `info` knows."""
    DRAWN[source], _DRAW[source] = info, draw


@lru_cache(maxsize=16)
def _drawn(source: str, name: str) -> Encoded:
    return encoding.encoded(_DRAW[source](name), crisp=True)


def _column(key: str, column: str) -> bytes | None:
    source, colon, name = key.partition(":")
    if colon:
        known = source in _DRAW and DRAWN[source](name)
        found = getattr(_drawn(source, name), column) if known else None
    else:
        found = Picture.objects.filter(key=key).values_list(column, flat=True).first()
    return None if found is None else bytes(found)


def read(key: str) -> bytes | None:
    """A JPEG."""
    return _column(key, "data")


def thumbnail(key: str) -> bytes | None:
    return _column(key, "thumbnail")


def image(key: str, longest: int | None = None) -> "Image.Image | None":
    """A copy to draw on, scaled down if need be so that no side is longer than `longest`."""
    from PIL import Image

    if (data := read(key)) is None:
        return None
    return encoding.scaled(Image.open(BytesIO(data)), longest or encoding.LONGEST_SIDE)


def put(picture: Encoded) -> None:
    """Store it with or after whatever names it, or a sweep may take it away again."""
    now, key = timezone.now(), picture.key
    if not Picture.objects.filter(key=key).update(stored=now):
        row = Picture(key, len(picture.data), now, picture.thumbnail, picture.data)
        Picture.objects.bulk_create([row], ignore_conflicts=True)


def size_of(keys: Iterable[str]) -> int:
    return Picture.objects.filter(key__in=list(keys)).aggregate(sum=Sum("size"))["sum"] or 0
