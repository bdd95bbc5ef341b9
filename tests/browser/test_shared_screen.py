"""A TV cannot scroll, so every line of its text is wholly visible on one of its pages."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.devices import LAPTOP, SPLIT_WORDS, TV, button, journal, live, menu, shot
from tests.support.phone import Phone
from tests.support.server import CHECKOUT

LINES = (Path(__file__).parent / "lines.js").read_text()
# Longer than any page is shown. A jump fires each timer once, so it turns one page.
A_PAGE_TURN = "05:00"
# The browser's own resize event waits for a frame, which a stopped clock does not.
RESIZED = "document.fonts.ready.then(() => dispatchEvent(new Event('resize')))"


def moments(server, game, players, with_picture=False):
    """Play a crowded evening in another process, which waits at each moment that it yields."""
    code = "import django; django.setup(); from tests.browser.crowded import play; "
    with subprocess.Popen(
        [sys.executable, "-c", f"{code}play({game!r}, {players}, {with_picture})"],
        env=server.env | {"DJANGO_SETTINGS_MODULE": "config.settings"},
        cwd=CHECKOUT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as player:
        for line in player.stdout:
            yield json.loads(line)
            print(file=player.stdin, flush=True)
    assert player.returncode == 0


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)


@pytest.fixture
def tv(devices):
    """A TV with a clock that can jump, and no socket to time out when it does."""
    page = devices.tv("/healthz", reduced_motion="reduce")
    stop_the_clock(page)
    # All that the fitting script takes from that bundle.
    helpers = CHECKOUT / "static/games/table/js/dom.js"
    page.route("**/js/live.js", lambda route: route.fulfill(path=helpers))
    return page


def page_counts(page):
    indicators = page.get_by_text(re.compile(r"^Page \d+ of \d+$")).all_text_contents()
    return [int(each.split()[-1]) for each in indicators]


def watch(page, name):
    """Sit through every page. Returns what was clipped or split, and all that was shown."""
    page.evaluate(RESIZED)
    page.clock.run_for(100)
    texts, whole, cut = {}, set(), set()
    for number in range(1, max(page_counts(page), default=1) + 1):
        for line, text, seen in page.evaluate(LINES):
            texts[line] = text
            {"all": whole, "part": cut}.get(seen, set()).add(line)
        if number <= 2:
            shot(page, f"tv-{name}-{number}")
        page.clock.fast_forward(A_PAGE_TURN)
    clipped = {texts[line][:60] for line in cut | (texts.keys() - whole)}
    return clipped | set(page.evaluate(SPLIT_WORDS)), " ".join(texts[line] for line in whole)


def clipping(tv, devices, server, game, players=None, with_picture=False):
    faults = {}
    for name, path, words in moments(server, game, players, with_picture):
        tv.goto(devices.url(path))
        expect(tv.locator("#stage")).to_have_attribute("data-fitted", "")
        for width, height in (TV, LAPTOP):
            tv.set_viewport_size({"width": width, "height": height})
            clipped, shown = watch(tv, f"{game}-{name}-{players}-{height}")
            if missed := clipped | {word for word in words if word not in shown}:
                faults[name, height] = sorted(missed)[:5]
    return faults


@pytest.mark.parametrize("players", [3, 6, 12])
@pytest.mark.parametrize("game", ["ez", "zero", "guild"])
def test_no_text_is_clipped(tv, devices, server, game, players):
    assert not clipping(tv, devices, server, game, players)


@pytest.mark.parametrize("game", ["ez", "zero", "guild"])
def test_no_text_is_clipped_beside_a_picture(tv, devices, server, game):
    assert not clipping(tv, devices, server, game, 6, with_picture=True)


@pytest.mark.parametrize("game", ["ez", "zero", "job"])
def test_no_scene_is_clipped_with_a_picture_or_without(tv, devices, server, game):
    assert not clipping(tv, devices, server, game)


def test_the_check_finds_clipped_text_when_nothing_is_fitted(tv, devices, server):
    tv.route("**/js/fit/screen.js", lambda route: route.fulfill(content_type="text/javascript"))
    paths = {name: path for name, path, _ in moments(server, "zero", 6)}
    tv.goto(devices.url(paths["epilogues"]))
    clipped, _ = watch(tv, "unfitted")
    assert any(text.startswith("The ferryman") for text in clipped)


@pytest.mark.parametrize("demo", ["ez", "zero", "guild", "job"])
def test_an_ordinary_evening_needs_no_pages(tv, devices, server, demo):
    tv.goto(devices.url(server.demo(demo).screen))
    expect(tv.locator("#stage")).to_have_attribute("data-fitted", "")
    clipped, _ = watch(tv, demo)
    assert (clipped, page_counts(tv)) == (set(), [])


@pytest.mark.parametrize("demo", ["ez", "zero", "job"])
def test_an_ordinary_evening_needs_no_pages_beside_a_picture(tv, devices, server, demo):
    links = server.demo(demo)
    with Phone(server, links.gm) as gm:
        gm.tap("pictures.show", picture="plan:manor")
    tv.goto(devices.url(links.screen))
    expect(tv.locator("#stage")).to_have_attribute("data-fitted", "")
    clipped, _ = watch(tv, f"{demo}-picture")
    assert (clipped, page_counts(tv)) == (set(), [])


def test_the_wordiest_ready_made_scene_fits_beside_its_map(tv, devices, server):
    path = server.run_python(
        "from guild.noticeboard.rules.ready_made import ADVENTURES\n"
        "from tests.games.stories.running import Running\n"
        "cards = [card for job in ADVENTURES.ready_made().values() for card in job.scenes]\n"
        "card = max(cards, key=lambda card: len(card.aloud))\n"
        "shown = card.model_dump(include={'id', 'title', 'aloud', 'picture'})\n"
        "running = Running.demo('job').prepare([shown])\n"
        "running.start(card.id)\n"
        "print(f'/screen/{running.table.snapshot.table.screen_key}/')"
    )
    tv.goto(devices.url(path.strip()))
    expect(tv.locator("#stage")).to_have_attribute("data-fitted", "")
    clipped, _ = watch(tv, "wordiest")
    assert (clipped, page_counts(tv)) == (set(), [])
    assert (
        tv.locator("#picture").bounding_box()["width"]
        > tv.locator("#stage").bounding_box()["width"]
    )


def test_new_content_starts_the_pages_again_and_a_reconnection_does_not(devices, server):
    links = server.demo("ez")
    gm, tv = live(devices.laptop(links.gm)), devices.tv("/healthz")
    stop_the_clock(tv)
    tv.goto(devices.url(links.screen))
    live(tv).clock.run_for(100)
    expect(tv.locator("#stage")).to_have_attribute("data-fitted", "")
    indicator = tv.locator("#stage").get_by_text(re.compile(r"^Page \d"))

    def roll(dice, label):
        message = gm.get_by_role("textbox", name="Message", exact=True)
        message.fill(f"/roll {dice} {label}")
        message.press("Enter")
        expect(journal(tv)).to_contain_text(label)
        tv.clock.run_for(100)

    button(gm, "Roll").click()
    roll("100d6", "the whole mob " * 12)
    expect(indicator).to_contain_text("Page 1 of")
    # The jump also outlasts the socket's watchdog.
    tv.clock.fast_forward(A_PAGE_TURN)
    expect(tv.locator("html")).to_have_attribute("data-link", "offline")
    tv.clock.run_for(500)
    live(tv).clock.run_for(100)
    expect(indicator).to_contain_text("Page 2 of")

    roll("100d6", "another mob " * 14)
    expect(indicator).to_contain_text("Page 1 of")
    roll("d6", "luck")
    expect(indicator).to_have_count(0)
    expect(journal(tv).get_by_text("for luck")).to_be_in_viewport(ratio=1)


def test_pages_go_on_turning_while_somebody_types(devices, server):
    links = server.demo("zero")
    gm, tv = live(devices.laptop(links.gm)), devices.tv("/healthz")
    menu(gm, "Ending")
    button(gm, "Begin the ending").click()
    gm.locator("#stage summary").first.click()
    epilogue, lines = gm.get_by_label("Epilogue").first, "And on.\n" * 100
    epilogue.fill(f"{lines}start")
    stop_the_clock(tv)
    tv.goto(devices.url(links.screen))
    stage = live(tv).locator("#stage")
    expect(stage).to_contain_text("start")
    tv.clock.run_for(100)
    expect(stage).to_have_attribute("data-fitted", "")
    indicator = stage.get_by_text(re.compile(r"^Page \d"))
    expect(indicator).to_contain_text("Page 1 of")
    # No page is shown for less than 8 seconds, or for more than 40.
    shown = set()
    for number in range(11):
        epilogue.fill(f"{lines}word{number}")
        expect(stage).to_contain_text(f"word{number}")
        tv.clock.run_for(4000)
        shown.add(indicator.text_content().split()[1])
    assert {"1", "2"} <= shown


def test_only_the_shared_screen_loads_the_fitting(devices, server):
    links = server.demo("ez")
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    expect(tv.locator("#stage")).to_have_attribute("data-fitted", "")
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('/fit/'))"
    assert (tv.evaluate(loaded), gm.evaluate(loaded)) == (True, False)
