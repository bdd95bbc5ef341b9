"""Pictures for tests, and a way to add one as a browser would."""

import json
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from random import Random
from urllib.parse import quote

from PIL import ExifTags, Image, ImageFilter

from tests.support.phone import fetch, sign_in

RED, BLUE = (220, 30, 30), (30, 30, 220)
CAMERA = "Halloway Periscope 9"


def saved(image, kind="JPEG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def halves(size=(600, 400), left=RED, right=BLUE):
    image = Image.new("RGB", size, right)
    image.paste(left, (0, 0, size[0] // 2, size[1]))
    return image


def tags(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = orientation, CAMERA
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 2.5)
    return exif


def plain(colour=RED, size=(600, 400)):
    return saved(Image.new("RGB", size, colour))


def photo(size=(4032, 3024), seed=1):
    """As costly as a phone's: detail at every scale, grain, tags, and held on its side."""
    random = Random(seed)
    image = None
    for step, weight in ((256, 1), (32, 0.35), (6, 0.25), (1, 0.12)):
        small = (size[0] // step + 1, size[1] // step + 1)
        noise = Image.frombytes("RGB", small, random.randbytes(3 * small[0] * small[1]))
        layer = noise.resize(size, Image.Resampling.BILINEAR)
        image = Image.blend(image, layer, weight) if image else layer.filter(ImageFilter.SMOOTH)
    return saved(image, quality=92, exif=tags(6))


def near(pixel, colour, within=14):
    return all(abs(a - b) <= within for a, b in zip(pixel, colour, strict=True))


def post(table, name, path, data, filename="picture.jpg"):
    return table.client(name).post(
        table.base(name) + path,
        data,
        "application/octet-stream",
        headers={"X-File-Name": quote(filename)},
    )


def add(table, name, data=None, filename="picture.jpg"):
    """Add a picture to somebody's album at a `Sitting`, and return its key."""
    response = post(table, name, "album/add/", data or plain(), filename)
    assert response.status_code == 200, response.text
    return response.json()["key"]


def send(server, link, data, path="album/add/"):
    """Add a picture on a real server, as the seat that a link leads to. Returns the response."""
    base, cookie = sign_in(server, link)
    given = fetch(server, base + "album/token/", cookie)
    headers = {
        "Cookie": f"{cookie}; {given.headers['Set-Cookie'].split(';')[0]}",
        "X-CSRFToken": json.loads(given.text)["token"],
    }
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request("POST", base + path, data, headers)
        response = connection.getresponse()
        response.content = response.read()
    return response
