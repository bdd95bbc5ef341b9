"""The one form in which pictures are kept: an sRGB JPEG with no tags. It needs no Django."""

import hashlib
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL import Image


# Nearly three times a 1080p screen's height, so a map stays sharp when a phone zooms in on a room.
LONGEST_SIDE = 3072
THUMBNAIL_SIDE = 400
# One row is one write, and SQLite's other writers wait for it.
MOST_BYTES = 4 * 1024 * 1024
_QUALITIES = (85, 70, 50, 30, 10)


class Encoded(NamedTuple):
    key: str
    data: bytes
    thumbnail: bytes
    width: int
    height: int

    @classmethod
    def of(cls, data: bytes, thumbnail: bytes, width: int, height: int) -> "Encoded":
        return cls(digest(data), data, thumbnail, width, height)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _bare(image: "Image.Image") -> "Image.Image":
    """Pillow would carry a comment over from the file that the image came from."""
    bare = image.convert("RGB")
    bare.info = {}
    return bare


def webp(image: "Image.Image", longest: int) -> bytes:
    """At half size or less, for sending: half a JPEG's bytes, for five times its work."""
    from PIL import Image

    # Halving by averaging is quick, and leaves a quarter of the pixels for the slow filter.
    small = image.reduce(2).resize(fitted(image.size, longest), Image.Resampling.BICUBIC)
    # The default method takes twice as long, to save a twentieth of the bytes.
    _bare(small).save(file := BytesIO(), "WEBP", quality=60, method=2)
    return file.getvalue()


def jpeg(image: "Image.Image", *, crisp: bool = False) -> bytes:
    """`crisp` turns off chroma subsampling, which smears a drawing's thin coloured lines."""
    bare = _bare(image)
    for quality in _QUALITIES:
        bare.save(file := BytesIO(), "JPEG", quality=quality, subsampling=0 if crisp else 2)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()


def fitted(size: tuple[int, int], longest: int) -> tuple[int, int]:
    """A size scaled down, and never up, to fit a square."""
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def scaled(image: "Image.Image", longest: int) -> "Image.Image":
    """Given a JPEG that is not yet loaded, it decodes no more of it than it needs."""
    from PIL import Image

    size = fitted(image.size, longest)
    image.draft(None, size)
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def thumbnail(image: "Image.Image") -> bytes:
    return jpeg(scaled(image, THUMBNAIL_SIDE))


def encoded(image: "Image.Image", *, crisp: bool = False) -> Encoded:
    return Encoded.of(jpeg(image, crisp=crisp), thumbnail(image), *image.size)
