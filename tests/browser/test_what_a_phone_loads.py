"""Bundles do what their sources do, and a phone fetches and restyles no more than it needs."""

import json
import posixpath
from functools import partial

import pytest
from playwright.sync_api import expect

from games.bundling import scripts
from games.bundling.styles import Styles
from tests.browser.test_shared_screen import stop_the_clock
from tests.browser.test_the_wire import back_online, go_offline
from tests.support.devices import button, journal, live, menu
from tests.support.phone import Phone
from tests.support.server import CHECKOUT

AWKWARD = {
    "entry.js": r"""
        import { total as sum, name, bump } from "./counting.js";
        import * as counting from "./counting.js";
        const seen = [], top = 2, label = "outer";
        function hides(label, { top: [sum = top, ...rest], name = label } = { top: [] }) {
          return { label, sum, rest, name, origin: typeof origin };
        }
        const early = (first = label) => { const label = "inner"; return [first, label]; };
        class Box { #top = top; top = 5; [label](label) { return [label, this.#top]; } }
        for (const [top, origin] of [[7, 8]]) seen.push(top, origin);
        for (let top = 0; top < 1; top++) seen.push(top);
        try { throw 3; } catch (top) { seen.push(top); }
        const again = function top(n) { return n ? top(n - 1) + 1 : 0; };
        function old() { if (top) { var label = "var"; } return label; }
        let swapped; ({ swapped = top } = {});
        switch (top) { case 2: const label = "case"; seen.push(label); }
        bump()
        seen.push(sum, counting.total, name, top - -top, top + +top, 1 .toFixed(), 8 / /* 2 */ top)
        seen.push(/ a\/ /.source, `${ label } // ${ `${top}` }  x`, " /* a */ ");
        seen.push(/a/ instanceof RegExp);
        seen.push(hides("a"), early(), new Box().outer("b"), again(2), old(), swapped, { top });
        window.seen = seen;""",
    "counting.js": """
        const top = 10;
        export let total = 1;
        export const name = "counting";
        export function bump() { total += top; }""",
}
RULES = """(css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  // A value with a variable in it is kept as it was spaced.
  const tidy = (text) => text.replace(/\\s+/g, " ").replace(/([(,]) | ([)])/g, "$1$2");
  return [...sheet.cssRules].map((rule) => tidy(rule.cssText));
}"""


def run(devices, files):
    page = devices.phone("/healthz")
    for name, source in files.items():
        script = {"body": source, "content_type": "text/javascript"}
        page.route(f"**/{name}", lambda route, _, script=script: route.fulfill(**script))
    return page.evaluate("import('/entry.js').then(() => seen)")


def test_a_bundle_does_what_its_modules_do(devices):
    sources = AWKWARD | {scripts.LIVE: "", scripts.PLAIN: ""}
    built = scripts.bundles({name: source.encode() for name, source in sources.items()})
    as_written = run(devices, AWKWARD)
    assert len(as_written) == 23
    assert run(devices, {"entry.js": built["entry.js"]}) == as_written


def test_a_minified_stylesheet_has_the_rules_of_its_source(devices):
    page, static = devices.phone("/healthz"), CHECKOUT / "static"
    for path in static.rglob("*.css"):
        as_written = partial(posixpath.relpath, start=path.parent.relative_to(static).as_posix())
        styles = Styles(lambda each: (static / each).read_bytes(), as_written)
        if "@import" not in (source := path.read_text(encoding="utf-8")):
            short = styles.sheet(path.relative_to(static).as_posix()).whole
            assert page.evaluate(RULES, short) == page.evaluate(RULES, source) != [], path


def test_a_player_has_no_htmx_until_they_look_something_up_even_after_an_outage(devices, server):
    page = live(devices.phone(server.demo("guild").players[0]))
    menu(page, "Settings")
    page.keyboard.press("Escape")
    assert page.evaluate("typeof htmx") == "undefined"
    go_offline(page)
    page.route("**/htmx*", lambda route: route.abort())
    menu(page, "Look up")
    expect(page.get_by_text("This cannot load without a connection")).to_be_visible()
    button(page.locator(".look-up"), "Close").click()
    expect(page.locator("#app")).to_have_js_property("inert", False)
    page.unroute("**/htmx*")
    back_online(page)
    menu(page, "Look up")
    page.get_by_label("Search the reference").fill("bless")
    expect(page.locator("#reference-hits")).to_contain_text("Bless")


def test_a_player_fetches_no_gms_tools_and_a_panels_styles_only_as_it_opens(devices, server):
    page, asked, held = devices.phone("/healthz"), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(devices.url(server.demo("job").players[0]))
    expect(live(page).locator(".map-tiles[data-painted]")).to_be_attached()
    assert [url for url in asked if "map/tools" in url or "panels" in url] == []
    # With the clock stopped, the panel cannot tire of waiting.
    stop_the_clock(page)
    page.route("**/job/panels.seat.css", lambda route: held.append(route))
    with page.expect_request("**/job/panels.seat.css"):
        button(page, "Pack").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Loading")
    assert [url for url in asked if "panel=" in url] == []
    held.pop().continue_()
    expect(page.locator(".slots").first).to_have_css("display", "grid")


def test_joining_needs_no_htmx(devices, server):
    page = devices.phone(server.demo("ez").join)
    assert page.evaluate("typeof htmx") == "undefined"
    page.get_by_label("Your name").fill("Mara")
    button(page, "Join").click()
    expect(page.get_by_role("alert")).to_contain_text("already has a seat")
    expect(page.get_by_label("Your name")).to_be_focused()


def test_what_is_typed_before_htmx_comes_or_during_an_outage_is_searched_for(devices, server):
    page, held = live(devices.laptop(server.demo("job").gm)), []
    page.route("**/htmx*", lambda route: held.append(route))
    page.reload(wait_until="domcontentloaded")
    button(live(page), "Foes").click()
    search, hits = page.get_by_label("Find a monster"), page.locator("#foe-hits")
    search.fill("ogre")
    held.pop().continue_()
    expect(hits).to_contain_text("Ogre Zombie")

    go_offline(page)
    page.route("**/reference/foes/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "troll" in request.url):
        search.fill("troll")
    page.unroute("**/reference/foes/*")
    back_online(page)
    expect(hits).to_contain_text("Troll")

    button(page.get_by_role("dialog"), "Close").click()
    button(page, "Loot").click()
    what = page.get_by_role("dialog").get_by_label("What")
    expect(what).to_be_visible()
    go_offline(page)
    page.route("**/loot-names/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "loot-names" in request.url):
        what.focus()
    page.unroute("**/loot-names/*")
    back_online(page)
    expect(page.locator('datalist option[value="Flame Tongue"]')).to_be_attached()


@pytest.mark.parametrize("game", ["ez", "zero", "guild", "job"])
def test_a_small_patch_restyles_a_small_part_of_the_page(devices, server, game):
    """docs/architecture.md lists the selectors that make Chromium restyle all of it."""
    links = server.demo(game)
    with Phone(server, links.gm, panels=()) as gm:
        page = live(devices.phone(links.players[0], reduced_motion="reduce"))
        # A typeface's arrival restyles everything.
        page.evaluate("document.fonts.ready.then(() => document.body.offsetHeight)")
        devices.browser.start_tracing(page=page, categories=["devtools.timeline"])
        assert gm.tap("table.rename", name="Restyled") is None
        expect(journal(page)).to_contain_text("Restyled")
        # As an alert does.
        page.evaluate("app.before(document.createElement('i')), document.body.offsetHeight")
        events = json.loads(devices.browser.stop_tracing())["traceEvents"]
    restyled = [each["args"]["elementCount"] for each in events if "elementCount" in each["args"]]
    assert 0 < max(restyled) < page.locator("*").count() / 5
