"""A picture whose colours say where they came from, and ways to read its pixels back."""

import re
from html import unescape
from io import BytesIO

from PIL import Image, ImageChops

from games.pictures.screens.burning import FOG_COLOUR

OPEN, SECRET, FOG = (40, 170, 60), (255, 0, 255), FOG_COLOUR
WEST = (0, 0, 0.5, 1)


def two_halves(secret=SECRET, size=(1600, 1200)):
    """A PNG that is green to the west, and another colour to the east."""
    image = Image.new("RGB", size, OPEN)
    image.paste(secret, (size[0] // 2, 0, *size))
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def decoded(data):
    opened = Image.open(BytesIO(data))
    image = opened.convert("RGB")
    image.format = opened.format
    return image


def is_near(colour, wanted):
    return all(abs(ours - theirs) < 16 for ours, theirs in zip(colour, wanted, strict=False))


def colour_at(image, x, y):
    """The nearest of the three colours, or the pixel itself."""
    pixel = image.getpixel((int(x * image.width), int(y * image.height)))
    return next((each for each in (OPEN, SECRET, FOG) if is_near(pixel, each)), pixel)


def has_secret(image):
    """Whether any pixel has a tinge of it: more red than green, by more than a codec's ringing."""
    red, green, _ = image.split()
    # At the fog's edge, a WebP of a picture that is green all over reaches 22.
    return ImageChops.subtract(red, green).getextrema()[1] > (36 if image.format == "WEBP" else 16)


def addresses(markup):
    """Of every shown picture on a page."""
    return sorted({unescape(each) for each in re.findall(r'"([^" ]*/shown/[^" ]*)"', markup)})


def add(table, name, data=None):
    """Upload a picture as a browser does, and return its key."""
    response = table.client(name).post(
        f"{table.base(name)}album/add/",
        data or two_halves(),
        content_type="image/png",
        headers={"X-File-Name": "The%20traitor.png"},
    )
    return response.json()["key"]


def seen(table, name, path=""):
    """Every shown picture on one of a viewer's pages, as their browser would fetch it."""
    client = table.client(name)
    return [decoded(client.get(each).content) for each in addresses(table.page(name, path))]
