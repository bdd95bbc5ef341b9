"""A phone's photo, from the first byte of its upload until the GM's screen offers to show it."""

import json
import statistics
import threading
import time
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import count

import psutil
from PIL import Image

from games import limits
from games.engine.refusal import Refusal
from games.models import Picture
from games.pictures import encoding
from games.pictures.actions.album import AddPicture
from games.table.actions.script import Script
from games.table.commit import gate
from games.table.commit.taps import Tap
from tests.bench.neighbours import bystander
from tests.support import photos
from tests.support.host import Host
from tests.support.phone import Phone


def _seconds_to_ready(server, link, gm, data):
    started = time.perf_counter()
    key = json.loads(photos.send(server, link, data).content)["key"]
    while key not in gm.html:
        assert time.perf_counter() - started < 60, "the album does not have it"
        gm.receive()
    seconds = time.perf_counter() - started
    assert gm.tap("pictures.show", picture=key) is None
    return seconds


@contextmanager
def _childs_memory(server, found):
    """Sampled, so a peak that lasts under 5 ms could be missed."""
    parent, done = psutil.Process(server.process.pid), threading.Event()

    def watch():
        while not done.wait(0.005):
            with suppress(psutil.Error):
                for child in parent.children():
                    if "games.pictures.child" in child.cmdline():
                        found["mb"] = max(found.get("mb", 0), child.memory_info().rss >> 20)

    (watcher := threading.Thread(target=watch)).start()
    yield
    done.set()
    watcher.join()


def _at_the_limits():
    """By name: a file, and the status that it should get."""
    size = (10_000, limits.PICTURE_PIXELS // 10_000)
    vast = photos.halves(size)
    clear = vast.convert("RGBA")
    clear.putpixel((0, 0), (0, 0, 0, 0))
    return {
        "60 MP JPEG": (photos.saved(vast), 200),
        "60 MP progressive JPEG": (photos.saved(vast, progressive=True, subsampling=0), 200),
        "60 MP transparent PNG": (photos.saved(clear, "PNG", compress_level=1), 200),
        "60 MP transparent WebP": (photos.saved(clear, "WEBP", method=0), 200),
        "400 MP PNG": (photos.saved(Image.new("1", (20_000, 20_000)), "PNG"), 400),
        "30 MB of no picture": (bytes(limits.PICTURE_FILE_BYTES), 400),
    }


def _full_table():
    """As many pictures as a table takes."""
    table = Script("ez", "The Gallery", "Sam").snapshot.table
    image = encoding.scaled(Image.open(BytesIO(photos.photo())), encoding.LONGEST_SIDE)
    with suppress(Refusal):
        for number in count():
            image.paste((255, 255, 255), (0, 0, 1 + number, 16))
            action = AddPicture(picture=encoding.encoded(image), name="")
            gate.submit(Tap(table.id, table.keys[1], f"picture-{number}", action))
    return table


def _moving_a_full_table(server, neighbour, worst):
    table, host = _full_table(), Host(server)
    with bystander(server, neighbour, worst, "export of a full table"):
        gzip = {"Accept-Encoding": "gzip"}
        file = host.slowly("GET", f"/host/{table.slug}/export/", headers=gzip).content
    # Or the import would find them stored already.
    Picture.objects.all().delete()
    send = host.form("/host/import/", file)
    with bystander(server, neighbour, worst, "import of a full table"):
        assert send().status == 302


def ready_to_show(running, short):
    (server,), worst = running, {}
    link, neighbour = server.demo("ez").gm, server.demo("ez").gm
    files = [photos.photo(seed=seed) for seed in range(3 if short else 7)]
    with Phone(server, link, panels=("pictures",)) as gm:
        seconds = [_seconds_to_ready(server, link, gm, each) for each in files]
    # Again, beside a table that is tapping. These are new to the database too.
    files = [photos.photo(seed=-seed - 100) for seed in range(3)]
    with bystander(server, neighbour, worst, "photos"):
        for each in files:
            assert photos.send(server, link, each).status == 200
    extremes = {}
    for name, (data, status) in {} if short else _at_the_limits().items():
        with _childs_memory(server, extremes.setdefault(name, {})):
            started = time.perf_counter()
            assert photos.send(server, link, data).status == status, name
            extremes[name]["s"] = round(time.perf_counter() - started, 2)
        with bystander(server, neighbour, worst, name):
            photos.send(server, link, data)
    if not short:
        _moving_a_full_table(server, neighbour, worst)
    return {
        "photo_file_mb": round(len(files[0]) / 2**20, 1),
        "photo_ready_s": round(statistics.median(seconds), 2),
        "photo_ready_worst_s": round(max(seconds), 2),
        "photo_neighbour_ms": max(each["ms"] for each in worst.values()),
        "photo_neighbour_delays": worst,
        "photo_extremes": extremes,
    }
