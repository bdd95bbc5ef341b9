"""A picture comes to people's notice, and is large enough, wherever they are looking."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_maps import add, shows, spot
from tests.support.devices import agree, button, live, shot
from tests.support.maps import FOG, OPEN


@pytest.fixture
def links(server):
    return server.demo("ez")


@pytest.fixture
def gm(devices, links):
    return live(devices.laptop(links.gm))


def has_in_view(page, x, y):
    window, sheet = (page.locator(each).bounding_box() for each in (".map-window", ".map-sheet"))
    across = sheet["x"] + x * sheet["width"] - window["x"]
    down = sheet["y"] + y * sheet["height"] - window["y"]
    return 0 <= across <= window["width"] and 0 <= down <= window["height"]


def test_the_tv_and_a_full_phone_close_in_on_what_is_uncovered(devices, links, gm):
    tv, mara = live(devices.tv(links.screen)), live(devices.phone(links.players[0]))
    add(gm, "Under fog")
    shows(tv, 0.5, 0.5, FOG)
    expect(tv.locator(".map-window")).not_to_contain_class("zoomed")
    button(gm, "Fill the screen").click()
    gm.mouse.click(*spot(gm, 0.15, 0.8))
    for page in (tv, mara):
        shows(page, 0.15, 0.8, OPEN)
    button(mara, "Fill the screen").click()
    for page in (tv, mara):
        expect(page.locator(".map-window")).to_contain_class("zoomed")
        assert has_in_view(page, 0.15, 0.8)
        assert not has_in_view(page, 0.9, 0.1)
    expect(gm.locator(".map-window")).not_to_contain_class("zoomed")
    button(gm, "Clear all").click()
    agree(gm)
    expect(tv.locator(".map-window")).not_to_contain_class("zoomed")


def test_the_way_to_a_map_waits_for_the_gm_and_never_covers_the_title(devices, links, gm):
    mara = live(devices.open(links.players[0], (320, 400), has_touch=True))
    add(gm, "Under fog")
    notice = button(mara, "See the map")
    box, title = notice.bounding_box(), mara.locator(".bar h1").bounding_box()
    shot(mara, "map-notice-phone")
    assert box["x"] + box["width"] <= title["x"]
    expect(gm.locator(".map")).to_contain_class("missed")
    expect(gm.locator(".map")).not_to_contain_class("missed", timeout=20_000)
    shot(gm, "map-notice-gm")
    button(gm, "See the map").click()
    expect(gm.locator(".map-window")).to_be_in_viewport(ratio=1)


def test_a_ping_behind_a_tall_dock_is_announced(devices, server):
    links = server.demo("zero")
    gm, mara = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    add(gm, "Under fog")
    shows(mara, 0.5, 0.5, FOG)
    show_above_dock = """(share) => {
      const box = (selector) => document.querySelector(selector).getBoundingClientRect();
      const { top, height } = box(".map-window");
      scrollBy(0, top + share * height - box("#dock").top);
    }"""
    mara.evaluate(show_above_dock, 1)
    expect(mara.locator(".map")).not_to_contain_class("away")
    mara.evaluate(show_above_dock, 0.25)
    expect(mara.locator(".map-window")).to_be_in_viewport(ratio=0.7)
    gm.get_by_role("button", name="Point", exact=True).click()
    gm.mouse.click(*spot(gm, 0.5, 0.5))
    expect(button(mara, "See the map")).to_be_visible()


def test_the_way_to_a_map_is_clear_of_several_alerts(devices, links, gm):
    mara = live(devices.phone(links.players[0]))
    gm.get_by_label("Send to").select_option(label="Mara")
    for whisper in ("The waiter has a pistol under that napkin.", "He has seen you see it."):
        gm.get_by_label("Message", exact=True).fill(whisper)
        gm.keyboard.press("Enter")
        expect(mara.locator("#alert")).to_contain_text(whisper)
    add(gm, "Under fog")
    notice, alert = (
        button(mara, "See the map").bounding_box(),
        mara.locator("#alert").bounding_box(),
    )
    assert notice["y"] >= alert["y"] + alert["height"]
    assert notice["y"] < mara.locator(".menu").bounding_box()["y"]
    shot(mara, "map-notice-under-alerts")


@pytest.mark.parametrize("page", ["", "adventures/"])
def test_a_handouts_alert_leads_to_the_picture(devices, links, gm, page):
    mara = live(devices.phone(links.players[0]))
    mara.goto(mara.url + page)
    live(mara)
    add(gm, "Hand to…")
    button(gm, "Hand to Mara").click()
    mara.get_by_role("link", name="hands Mara a picture").click()
    expect(mara.get_by_alt_text("A picture for you alone")).to_be_in_viewport(ratio=0.9)


def test_an_alert_leads_out_of_the_full_screen(devices, links, gm):
    mara = live(devices.phone(links.players[0]))
    button(gm, "Cancel").click()
    add(gm, "Show")
    button(mara, "Fill the screen").click()
    expect(mara.locator(".map")).to_contain_class("large")
    button(gm, "Challenge Countess Lenz").click()
    expect(mara.get_by_role("region", name="Challenge")).to_be_attached()
    mara.get_by_role("link", name="A challenge for").click()
    expect(mara.locator(".map")).not_to_contain_class("large")
    button(mara, "Help").click()
    expect(gm.get_by_role("region", name="Challenge")).to_contain_text("67%")


def test_a_page_reloads_when_it_needs_a_script_from_a_newer_server(gm):
    newer = "document.body.dataset.script = '/static/newer/games/pictures/map/main.js'"
    gm.evaluate(newer)
    with gm.expect_navigation():
        button(gm.locator(".menu"), "Dice").click()
    expect(live(gm).locator("body[data-script]")).to_have_count(0)
