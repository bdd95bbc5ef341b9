"""In Chromium: from the GM's mouse lifting to the shared screen's paint, on a 12-megapixel map."""

from io import BytesIO
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.bench import stage
from tests.bench.load import percentile
from tests.bench.phones import NOW
from tests.support.devices import Devices, button, chromium, launch, live, menu

PHONES = 3
NOTE_LIFTS = f"addEventListener('pointerup', () => window.lifted = {NOW}, true)"
# The canvas names the version that it has drawn. A task queued from a frame runs after its paint.
NEXT_PAINT = f"""() => {{ window.painted = new Promise((resolve) => {{
  const canvas = document.querySelector('.map-tiles');
  const before = canvas.dataset.painted;
  const watch = new MutationObserver(() => {{
    if ([before, undefined].includes(canvas.dataset.painted)) return;
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve({NOW})));
  }});
  watch.observe(canvas, {{attributeFilter: ['data-painted']}});
}}) }}"""
CAUGHT_UP = """(source) => {
  const { painted } = document.querySelector('.map-tiles')?.dataset ?? {};
  return painted && painted.split('?')[1] === (source ?? painted).split('?')[1];
}"""


def _photo():
    """Blotches under grain, which is harder to compress than most photographs are."""
    random, size = Random(0), (4000, 3000)
    blotches, grain = (
        Image.frombytes("RGB", small, random.randbytes(small[0] * small[1] * 3)).resize(size)
        for small in ((40, 30), (2000, 1500))
    )
    Image.blend(blotches, grain, 0.2).save(file := BytesIO(), "JPEG", quality=90)
    return {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def _timed(gm, tv, phones, start, end):
    """One stroke, in a single step so that all of it is sent as the mouse lifts."""
    box = gm.locator(".map-sheet").bounding_box()
    start, end = (
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
    )
    tv.evaluate(NEXT_PAINT)
    gm.mouse.move(*start)
    gm.mouse.down()
    gm.mouse.move(*end)
    gm.mouse.up()
    took = _settle(tv, gm, *phones) - gm.evaluate("lifted")
    tv.evaluate(NEXT_PAINT)
    button(gm, "Cover all").click()
    _settle(tv, gm, *phones)
    return took


def _settle(tv, *others):
    """When the shared screen painted. It returns once the others have too."""
    painted = tv.evaluate("painted")
    source = tv.locator(".map-tiles").get_attribute("data-painted")
    for page in others:
        page.wait_for_function(CAUGHT_UP, arg=source)
    return painted


def to_the_shared_screen(running, short):
    if not chromium():
        return {}
    (server,) = running
    stage.unpin()
    with sync_playwright() as playwright:
        links, devices = server.demo("ez"), Devices(launch(playwright), server)
        gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
        phones = [live(devices.phone(link)) for link in links.players[:PHONES]]
        menu(gm, "Pictures")
        gm.get_by_label("Add a picture").set_input_files(_photo())
        button(gm, "Under fog").click()
        for page in (gm, tv, *phones):
            page.wait_for_function(CAUGHT_UP)
        button(gm, "Fill the screen").click()
        gm.evaluate(NOTE_LIFTS)
        random, figures = Random(0), {}
        for name, length in (("room", 0.2), ("whole_map", 0.8)):
            samples = []
            for _ in range(5 if short else 30):
                # No stroke is made twice, so that no cache has its pixels.
                x, y = (random.uniform(0.05, 0.92 - length) for _ in range(2))
                samples.append(_timed(gm, tv, phones, (x, y), (x + length, y + length * 0.9)))
            figures[name] = {"p50": percentile(samples, 0.5), "p95": percentile(samples, 0.95)}
        devices.close()
    return {"fog_to_paint_ms": figures}
