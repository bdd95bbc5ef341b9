"""The Wi-Fi drops while a page is fetching its parts, or while a phone sleeps through play."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone_can_play import spied_on
from tests.browser.test_the_wire import back_online, go_offline
from tests.support.devices import button, journal, live, menu
from tests.support.maps import two_halves


def without(devices, link, pattern):
    """A phone that gets a page, and none of these parts of it."""
    page = devices.phone("/")
    page.route(pattern, lambda route: route.abort())
    page.goto(devices.url(link))
    return page


def test_a_page_whose_scripts_were_cut_off_says_so_and_then_comes_alive(devices, server):
    scripts = "**/{live,idiomorph*}.js"
    page = without(devices, server.demo("ez").players[1], scripts)
    expect(page.get_by_text("It will try again when the connection is back")).to_be_visible()
    # Words typed now would be stored nowhere.
    expect(page.locator("#app")).to_have_js_property("inert", True)
    page.unroute(scripts)
    button(live(page), "Help").click()
    expect(journal(page)).to_contain_text("Tom helps")


def test_a_script_that_never_loads_causes_one_reload_and_no_more(devices, server):
    page = devices.phone("/")
    page.route("**/js/live.js", lambda route: route.fulfill(status=404))
    page.goto(devices.url(server.demo("ez").players[0]))
    loads = []
    page.on("load", loads.append)
    expect(page.get_by_text("Reload it to try again")).to_be_visible()
    assert len(loads) == 1


@pytest.mark.parametrize("part", ["main.js", "map.css"])
def test_a_map_whose_part_was_cut_off_is_drawn_with_no_further_tap(devices, server, part):
    pattern = f"**/pictures/map/{part}"
    page = live(without(devices, server.demo("job").players[0], pattern))
    page.get_by_label("Message", exact=True).fill("Half a thought")
    page.unroute(pattern)
    expect(page.locator("canvas[data-painted]")).to_be_attached()
    expect(page.locator(".map-window")).to_have_css("position", "relative")
    expect(page.get_by_label("Message", exact=True)).to_have_value("Half a thought")


def test_a_panel_whose_styles_were_cut_off_opens_and_gets_them_later(devices, server):
    pattern = "**/panels.seat.css"
    page = live(without(devices, server.demo("job").players[0], pattern))
    menu(page, "Dice")
    expect(page.locator(".tools-pad")).to_have_css("display", "block")
    page.unroute(pattern)
    expect(page.locator(".tools-pad")).to_have_css("display", "grid")


def test_a_picture_that_was_cut_off_is_fetched_again(devices, server):
    page = live(without(devices, server.demo("ez").players[0], "**/icon.svg"))
    mark = page.locator("img.mark")
    expect(mark).to_have_js_property("naturalWidth", 0)
    page.unroute("**/icon.svg")
    expect(mark).not_to_have_js_property("naturalWidth", 0)


def painted_again(page, element, pattern):
    """Whether an element's pixels change once its picture can be had."""
    blank = element.screenshot(animations="disabled")
    with page.expect_request_finished(lambda request: request.resource_type == "image"):
        page.unroute(pattern)
    return any(element.screenshot(animations="disabled") != blank for _ in range(20))


def test_emblems_that_were_cut_off_are_painted(devices, server):
    pattern = "**/emblems.svg*"
    page = live(without(devices, server.demo("guild").players[0], pattern))
    assert painted_again(page, page.locator(".guild-emblem:visible").first, pattern)


def test_a_portrait_that_was_cut_off_is_painted(devices, server):
    links, pattern = server.demo("ez"), "**/portraits/*.jpg"
    player = live(devices.phone(links.players[0]))
    menu(player, "Pictures")
    subject = player.locator(".portrait-picker").get_attribute("data-portrait")
    file = {"name": "Me.png", "mimeType": "image/png", "buffer": two_halves()}
    player.get_by_label("Choose a portrait").set_input_files(file)
    expect(button(player, "Remove the portrait")).to_be_visible()
    page = live(without(devices, links.players[1], pattern))
    assert painted_again(page, page.locator(f'.cast [data-portrait="{subject}"]').first, pattern)


def test_a_phone_that_slept_does_not_play_all_that_it_missed_at_once(devices, server):
    links = server.demo("ez")
    gm, page = live(devices.laptop(links.gm)), spied_on(devices.phone(links.players[0]))
    menu(page, "Settings")
    for choice in ("Sound", "Vibration", "Close"):
        button(page, choice).click()
    go_offline(page)
    button(gm, "For Gus: Help").click()
    button(gm, "Roll").click()
    expect(gm.get_by_role("region", name="Latest result")).to_be_visible()
    back_online(page)
    expect(journal(page)).to_contain_text("Gus helps")
    assert page.evaluate("[heard.notes, heard.buzzes, heard.flights]") == [0, 0, 0]
    gm.get_by_label("Message", exact=True).fill("/roll 2d6")
    gm.keyboard.press("Enter")
    expect(journal(page).locator(".entry").first).to_contain_text("2d6")
    assert page.evaluate("heard.buzzes") == 1
