"""In Chromium: tap to paint, on a slow phone too; waking up; and the first load."""

import statistics
import time
from contextlib import ExitStack, closing

from playwright.sync_api import sync_playwright

from tests.bench import seeding, stage
from tests.bench.load import percentile
from tests.support.devices import Devices, button, chromium, launch, live
from tests.support.network import Network
from tests.support.phone import Phone

NOW = "performance.timeOrigin + performance.now()"
NOTE_TAPS = f"addEventListener('click', () => window.tapped = {NOW}, true)"
# A task queued from an animation frame runs once that frame has been painted.
NEXT_PAINT = f"""() => {{ window.painted = new Promise((resolve) => {{
  const watch = new MutationObserver(() => {{
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve({NOW})));
  }});
  watch.observe(document.getElementById('journal'), {{childList: true}});
}}) }}"""
# Sleep, as a page sees it: its socket still looks open, and is dead.
KEEP_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.socket = this; }
}"""
SLEEP = "socket.onmessage = socket.send = () => {}"
WAKE = f"""() => {{ document.dispatchEvent(new Event('visibilitychange', {{bubbles: true}}));
  return {NOW} }}"""
MAP_PAINTED = "() => !document.querySelector('.map-tiles:not([data-painted])')"
MAP_BYTES = """performance.getEntries().filter(({ name }) => name.includes('/shown/'))
  .reduce((sum, each) => sum + each.transferSize, 0)"""
# It sends whichever command is next, by the way that any button does.
ADD_BUTTON = """() => {
  window.next = document.body.appendChild(document.createElement('button'));
  next.style.cssText = 'position: fixed; top: 0; left: 0; z-index: 9';
  next.dataset.repeat = next.textContent = 'Next';
}"""
NEXT_PATCH = f"""(command) => {{
  next.dataset.tap = JSON.stringify(command);
  window.painted = new Promise((resolve, reject) => {{
    const note = () => requestAnimationFrame(() => setTimeout(() => resolve({NOW})));
    addEventListener('patched', note, {{ once: true }});
    setTimeout(reject, 15000, `${{command.op}} showed nothing`);
  }});
}}"""
PIXEL_RATIO, SLOW_CPU, SLOW_LINK = 3, 4, 1_600_000


def _spread(samples):
    return {"p50": percentile(samples, 0.5), "p95": percentile(samples, 0.95)}


def _tap_to_paint(devices, links, taps):
    tapper, watcher = (live(devices.phone(link)) for link in links.players[:2])
    tapper.evaluate(NOTE_TAPS)
    samples = []
    for n in range(taps):
        watcher.evaluate(NEXT_PAINT)
        button(tapper, "Hinder" if n % 2 else "Help").click()
        samples.append(watcher.evaluate("painted") - tapper.evaluate("tapped"))
        # Long enough for the flying token to land.
        tapper.wait_for_timeout(700 if n == 0 else 100)
    return _spread(samples)


def _waking(devices, server, links):
    page = devices.phone(links.players[2])
    page.add_init_script(KEEP_SOCKETS)
    page.reload()
    samples = []
    with Phone(server, links.gm) as gm:
        for n in range(7):
            live(page).evaluate(f"() => {{ {SLEEP} }}")
            gm.tap("table.rename", name=f"Slept through {n}")
            page.evaluate(NEXT_PAINT)
            woke = page.evaluate(WAKE)
            samples.append(page.evaluate("painted") - woke)
    return round(statistics.median(samples))


def _first_load(browser, server, link):
    """Kilobytes: all that comes down the wire, and how much is a map; and for a reconnection."""
    sockets = []

    def note(socket):
        sockets.append(sizes := [len(socket.url)])
        socket.on("framereceived", lambda frame: sizes.append(len(frame.encode())))

    with Network(server) as network, closing(Devices(browser, network)) as devices:
        # A page that leaves nothing in the cache.
        page = devices.phone("/healthz", device_scale_factor=PIXEL_RATIO)
        page.on("websocket", note)
        network.bytes_down = 0
        page.goto(devices.url(link))
        live(page).wait_for_function(MAP_PAINTED)
        page.wait_for_load_state("networkidle")
        loaded, shown = network.bytes_down, page.evaluate(MAP_BYTES)
        with page.expect_websocket():
            page.evaluate("dispatchEvent(new Event('offline'))")
        live(page)
        return [round(each / 1000, 1) for each in (loaded, shown, sum(sockets[-1][:2]))]


def play_on_a_phone(page, server, table, name, taps):
    """Yields whether each tap of a game was this phone's, and the milliseconds until it painted."""
    links = {each.name: f"/s/{table.info.keys[each.seat]}" for each in table.info.party.ring}
    page.evaluate(NOTE_TAPS)
    page.evaluate(ADD_BUTTON)
    with ExitStack() as stack:
        others = {
            each: stack.enter_context(Phone(server, link, panels=()))
            for each, link in links.items()
            if each != name
        }
        for revision in range(table.revision + 1, table.revision + 1 + taps):
            (sender, op, args), table.coming = table.coming, table.taps.send(revision)
            # People leave longer than this, and the last tap's tokens are still in flight.
            page.wait_for_timeout(100)
            page.evaluate(NEXT_PATCH, {"op": op, "args": args})
            if sender == name:
                page.touchscreen.tap(20, 20)
            else:
                sent = time.time() * 1000
                others[sender].send(op, **args)
            painted = page.evaluate("painted")
            yield sender == name, painted - (page.evaluate("tapped") if sender == name else sent)
            for phone in others.values():
                while phone.revision < revision:
                    phone.receive()


def _on_a_slow_phone(browser, server, table, taps):
    """A relay slows the link, so that a socket's frames wait for it as everything else does."""
    player = table.info.party.players[0]
    with (
        Network(server, bits_per_second=SLOW_LINK) as network,
        closing(Devices(browser, network)) as devices,
    ):
        link = f"/s/{table.info.keys[player.seat]}"
        page = live(devices.phone(link, device_scale_factor=PIXEL_RATIO))
        page.wait_for_load_state("networkidle")
        page.context.new_cdp_session(page).send(
            "Emulation.setCPUThrottlingRate", {"rate": SLOW_CPU}
        )
        timed = list(play_on_a_phone(page, server, table, player.name, taps))
        assert not devices.errors, devices.errors
    every, own = [took for _, took in timed], [took for is_own, took in timed if is_own]
    return _spread(every) | {"own_p95": percentile(own, 0.95)}


def in_chromium(running, short):
    if not chromium():
        return {}
    (server,) = running
    # The browser would otherwise inherit this process's one core.
    stage.unpin()
    # Django will not query beside Playwright's event loop.
    tables = dict(
        zip(seeding.GAMES, seeding.tables(seeding.GAMES, len(seeding.GAMES)), strict=True)
    )
    with sync_playwright() as playwright:
        demos = {game: server.demo(game) for game in seeding.GAMES}
        browser = launch(playwright)
        loads = {
            game: _first_load(browser, server, each.players[0]) for game, each in demos.items()
        }
        slow = {
            game: _on_a_slow_phone(browser, server, table, 40 if short else 80)
            for game, table in tables.items()
        }
        devices = Devices(browser, server)
        return {
            "first_load_kb": {game: first for game, (first, _, _) in loads.items()},
            "of_which_map_kb": {game: shown for game, (_, shown, _) in loads.items() if shown},
            "reconnection_kb": {game: again for game, (_, _, again) in loads.items()},
            "slow_phone_tap_to_paint_ms": slow,
            "tap_to_paint_ms": _tap_to_paint(devices, demos["ez"], 40 if short else 200),
            "woken_ms": _waking(devices, server, demos["ez"]),
        }
