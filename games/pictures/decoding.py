"""Turn somebody's file into a picture to keep, or refuse it. `converting` runs this in a child."""

from contextlib import suppress
from io import BytesIO
from typing import IO

from PIL import (
    ExifTags,
    Image,
    ImageCms,
    ImageOps,
    ImageStat,
    JpegImagePlugin,
    UnidentifiedImageError,
)

from games import limits
from games.engine.refusal import Refusal
from games.pictures import encoding
from games.pictures.encoding import Encoded

# Pillow knows dozens more, and starts Ghostscript for one of them.
FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "AVIF", "TIFF")
PORTRAIT_SIDE = 512
NOT_A_PICTURE = "That file is not a picture that Tableside can read. Choose a JPEG, PNG or WebP."
HEIC = (
    "That is an HEIC photo, which Tableside cannot read. Add it from the iPhone itself, which "
    "sends it as a JPEG, or save it as a JPEG first."
)
DAMAGED = "That picture is damaged or cut short. Save or copy it again, and then add it."
TOO_MANY_PIXELS = (
    f"That picture is too large: the most is {limits.PICTURE_PIXELS // 10**6} megapixels. "
    "Add a smaller copy."
)
TOO_MUCH_WORK = "That picture takes too much memory or time to open. Add a smaller copy, as a JPEG."

_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_PAPER, _SLATE = (255, 255, 255), (32, 28, 24)
# Ink lighter than this would be lost on paper.
_PALE = 200
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def picture(file: IO[bytes], *, portrait: bool = False) -> Encoded:
    """Upright, in sRGB, opaque and scaled down. A portrait is also cut square."""
    try:
        source = _opened(file)
        crisp = source.format not in ("JPEG", "MPO")
        image = _plain(source, 2 * PORTRAIT_SIDE if portrait else encoding.LONGEST_SIDE)
        if portrait:
            side = min(PORTRAIT_SIDE, *image.size)
            # A face is usually above the middle.
            image = ImageOps.fit(image, (side, side), centering=(0.5, 0.25))
        return encoding.encoded(image, crisp=crisp)
    except Refusal:
        raise
    except MemoryError:
        raise Refusal(TOO_MUCH_WORK) from None
    except Exception:
        # Pillow's decoders raise many kinds of error for a bad file.
        raise Refusal(DAMAGED) from None


def as_kept(data: bytes) -> Encoded | None:
    """These very bytes, if they are whole and in the form that `encoding` makes. It is quick."""
    if len(data) > encoding.MOST_BYTES or data.find(b"\xff\xd9") != len(data) - 2:
        return None
    try:
        image = JpegImagePlugin.JpegImageFile(BytesIO(data))
        tagged = [name for name, _ in image.applist] != ["APP0"] or "progressive" in image.info
        if tagged or image.mode != "RGB" or max(size := image.size) > encoding.LONGEST_SIDE:
            return None
        return Encoded.of(data, encoding.thumbnail(image), *size)
    except Exception:
        return None


def _opened(file: IO[bytes]) -> Image.Image:
    """Only its header is read, so a small file that claims to be vast costs nothing."""
    start = file.read(12)
    file.seek(0)
    if not start:
        raise Refusal("That file is empty. Choose a picture.")
    try:
        image = Image.open(file, formats=[each for each in FORMATS if _is_supported(each)])
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        is_heic = start[4:8] == b"ftyp" and start[8:] in _HEIC_BRANDS
        raise Refusal(HEIC if is_heic else NOT_A_PICTURE) from None
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise Refusal(TOO_MANY_PIXELS)
    return image


def _is_supported(name: str) -> bool:
    Image.init()
    return name in Image.OPEN


def _plain(source: Image.Image, longest: int) -> Image.Image:
    """Scaled first, so that every later step has fewer pixels to work on."""
    source.draft(None, encoding.fitted(source.size, longest))
    source.load()
    image = _flattened(encoding.scaled(_scalable(source), longest))
    image = _in_srgb(image, source.info.get("icc_profile"))
    # Not `ImageOps.exif_transpose`, which writes the tags back and fails on some cameras' own.
    with suppress(Exception):
        return image.transpose(_UPRIGHT[source.getexif()[ExifTags.Base.Orientation]])
    return image


def _scalable(image: Image.Image) -> Image.Image:
    """With 8 bits a channel and no palette."""
    if image.mode.startswith("I"):
        # `convert` alone would clip 16-bit greys to white.
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.mode in ("L", "RGB", "CMYK") and not image.has_transparency_data:
        return image
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _flattened(image: Image.Image) -> Image.Image:
    """On white, unless what is drawn is itself nearly white."""
    if image.mode != "RGBA":
        return image
    alpha = image.getchannel("A")
    ink = ImageStat.Stat(image.convert("L"), alpha)
    is_pale = ink.count[0] and ink.mean[0] > _PALE
    ground = Image.new("RGB", image.size, _SLATE if is_pale else _PAPER)
    ground.paste(image, mask=alpha)
    return ground


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in Display P3, which looks washed out once its profile is dropped."""
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):
            own = ImageCms.ImageCmsProfile(BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image
