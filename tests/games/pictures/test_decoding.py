"""What becomes of a file on its way to being a picture."""

import struct
import subprocess
import sys
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from games import limits
from games.engine.refusal import Refusal
from games.pictures import converting, decoding, encoding
from tests.support.photos import BLUE, CAMERA, RED, halves, near, plain, saved, tags
from tests.support.server import CHECKOUT


def kept(data, **options):
    return Image.open(BytesIO(decoding.picture(BytesIO(data), **options).data))


def converted(data):
    return converting.converted(BytesIO(data).read, table_id=1)


def refusal(data):
    with pytest.raises(Refusal) as caught:
        converted(data)
    return str(caught.value)


def claiming(width, height):
    """A small PNG whose header claims this size."""
    data = bytearray(saved(halves(), "PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize("kind", decoding.FORMATS)
def test_each_format_becomes_a_jpeg_of_the_same_picture(kind):
    image = kept(saved(halves(), kind))
    assert (image.format, image.size) == ("JPEG", (600, 400))
    assert near(image.getpixel((50, 200)), RED)
    assert near(image.getpixel((550, 200)), BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "size", "top_left"),
    [(1, (600, 400), RED), (3, (600, 400), BLUE), (6, (400, 600), RED), (8, (400, 600), BLUE)],
)
def test_a_photo_comes_out_upright(kind, orientation, size, top_left):
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = kept(saved(halves(), kind, exif=exif))
    assert image.size == size
    assert near(image.getpixel((20, 20)), top_left)
    assert near(image.getpixel((size[0] - 20, 20)), top_left) == (orientation > 4)


def test_no_tag_survives():
    text = PngImagePlugin.PngInfo()
    text.add_text("comment", CAMERA)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    words = CAMERA.encode()
    for data in (
        saved(halves(), exif=tags(), comment=words, xmp=words, icc_profile=profile) + words,
        saved(halves(), "PNG", pnginfo=text, exif=tags()),
        saved(halves(), "GIF", comment=words),
    ):
        assert words in data
        made = converted(data)
        for each in (made.data, made.thumbnail):
            assert words not in each
            assert [name for name, _ in Image.open(BytesIO(each)).applist] == ["APP0"]


def test_a_colour_profile_is_applied_before_it_is_dropped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert near(kept(saved(halves(), icc_profile=swapped)).getpixel((50, 200)), BLUE)
    assert near(kept(saved(halves(), icc_profile=b"nonsense")).getpixel((50, 200)), RED)


def test_print_colours_and_deep_greys_keep_their_look():
    assert near(kept(saved(halves().convert("CMYK"))).getpixel((50, 200)), RED)
    grey = Image.new("I;16", (60, 40), 128 * 257)
    assert near(kept(saved(grey, "PNG")).getpixel((5, 5)), (128, 128, 128))


@pytest.mark.parametrize(("ink", "is_on_white"), [((0, 0, 0), True), ((255, 255, 255), False)])
def test_a_transparent_drawing_gets_a_ground_that_its_ink_shows_on(ink, is_on_white):
    drawing = Image.new("RGBA", (200, 200), (*RED, 0))
    drawing.paste((*ink, 255), (0, 0, 40, 200))
    image = kept(saved(drawing, "PNG"))
    assert near(image.getpixel((10, 100)), ink)
    assert near(image.getpixel((150, 100)), (255, 255, 255) if is_on_white else (32, 28, 24))


@pytest.mark.parametrize(
    ("given", "size"), [((4032, 3024), (3072, 2304)), ((20000, 3), (3072, 1)), ((1, 1), (1, 1))]
)
def test_a_picture_is_scaled_down_and_never_up(given, size):
    assert kept(plain(size=given)).size == size


def test_a_portrait_is_cut_square():
    assert kept(plain(size=(900, 1600)), portrait=True).size == (512, 512)
    assert kept(plain(size=(90, 60)), portrait=True).size == (60, 60)


def test_pure_noise_is_kept_within_the_size_of_one_write():
    side = encoding.LONGEST_SIDE
    noise = Image.frombytes("RGB", (side, side), Random(1).randbytes(3 * side * side))
    assert len(encoding.jpeg(noise, crisp=True)) <= encoding.MOST_BYTES


def test_a_file_that_cannot_be_kept_is_refused_with_its_reason():
    whole = saved(halves((2000, 2000)))
    assert "empty" in refusal(b"")
    assert refusal(b"Dear diary") == decoding.NOT_A_PICTURE
    assert refusal(b"<svg xmlns='http://www.w3.org/2000/svg'/>") == decoding.NOT_A_PICTURE
    assert refusal(saved(halves(), "EPS")) == decoding.NOT_A_PICTURE
    assert refusal(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(500)) == decoding.HEIC
    assert refusal(b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(500)) == decoding.HEIC
    assert refusal(whole[: len(whole) // 2]) == decoding.DAMAGED
    assert "60 megapixels" in refusal(claiming(10_000, 6001))
    assert "60 megapixels" in refusal(claiming(100_000, 100_000))
    assert "30 MB" in refusal(plain().ljust(limits.PICTURE_FILE_BYTES + 1, b"\0"))


def test_a_picture_at_both_limits_is_taken():
    data = plain(size=(10_000, 6000)).ljust(limits.PICTURE_FILE_BYTES, b"\0")
    assert converted(data)[3:] == (3072, 1843)


def test_a_decoder_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_SECONDS", 0.001)
    assert refusal(plain()) == decoding.TOO_MUCH_WORK


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_picture_that_needs_more_memory_than_the_cap_is_refused(tmp_path):
    (file := tmp_path / "vast.png").write_bytes(claiming(10_000, 6000))
    lowered = "from games import limits; limits.PICTURE_MEMORY_BYTES = 200 << 20"
    program = f"{lowered}; from games.pictures import child; child.main('picture')"
    with file.open("rb") as source:
        done = subprocess.run(
            [sys.executable, "-c", program], stdin=source, capture_output=True, cwd=CHECKOUT
        )
    assert done.stderr.decode().strip() == decoding.TOO_MUCH_WORK


@pytest.mark.parametrize("kind", decoding.FORMATS)
@pytest.mark.filterwarnings("ignore")
def test_a_garbled_file_is_a_picture_or_a_refusal(kind):
    random, whole = Random(kind), saved(halves((64, 48)), kind)
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(3):
            data[random.randrange(40, len(data))] = random.randrange(256)
        try:
            made = decoding.picture(BytesIO(data))
        except Refusal:
            continue
        assert decoding.as_kept(made.data)


def test_only_what_tableside_made_is_taken_as_it_is():
    made = decoding.picture(BytesIO(plain()))
    assert decoding.as_kept(made.data).key == made.key
    for other in (
        made.data + b"tail",
        made.data[:-200],
        saved(halves(), exif=tags()),
        saved(halves(), comment=b"words"),
        saved(halves(), "PNG"),
        plain(size=(3073, 10)),
    ):
        assert decoding.as_kept(other) is None
