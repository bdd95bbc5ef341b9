"""Running scenes, as a GM does, with a phone and a TV at the table."""

import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.games.stories.running import card
from tests.support.devices import (
    button,
    check_accessible,
    everything_on,
    journal,
    live,
    loaded,
    menu,
    shot,
)
from tests.support.server import Links

# Far from any server's, and half an hour out of step with most.
ZONE = "Asia/Kolkata"


def scripted(server, code):
    """The links of a table that this code makes, beside the server."""
    imports = (
        "import json; from games.table.actions.script import Script; "
        "from games.table.screens.links import every_link; "
        "from tests.games.stories.running import Running"
    )
    printed = server.run_python(f"{imports}\nprint(json.dumps(every_link({code}.snapshot)))")
    return Links(**json.loads(printed))


def prepared(server, game):
    """The demo's links, once its GM has chosen four cards: gate, yard, well and tower."""
    return scripted(server, f"Running.demo({game!r}).prepare().table")


def heading(page):
    return page.locator(".scene-title")


def start_next(gm, title):
    gm.locator("#scene-next").get_by_role("button").last.click()
    expect(heading(gm)).to_contain_text(title)


@pytest.mark.parametrize("game", ["ez", "zero", "job"])
def test_one_tap_puts_a_scene_on_every_screen(devices, server, game):
    links = prepared(server, game)
    gm, phone = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    tv = live(devices.tv(links.screen))
    button(gm, "Next scene").click()
    for page in (gm, phone, tv):
        expect(heading(page)).to_contain_text("The gate")
        expect(page.locator("#scene").get_by_text("You reach the gate.")).to_be_visible()
    for page in (phone, tv):
        assert not re.search("gate-note|gate-keeper|The yard", everything_on(page))
    for name in ("Next scene", "I’m stuck"):
        expect(button(gm, name)).to_be_in_viewport(ratio=1)
    check_accessible(gm)


def test_the_notes_are_covered_until_opened_and_the_device_remembers(devices, server):
    gm = live(devices.laptop(prepared(server, "zero").gm))
    start_next(gm, "The gate")
    expect(gm.get_by_text("gate-note")).to_be_hidden()
    gm.get_by_text("Your notes for this scene").click()
    expect(gm.get_by_text("gate-motive")).to_be_visible()
    start_next(gm, "The yard")
    expect(gm.get_by_text("yard-note")).to_be_visible()
    gm.reload()
    expect(live(gm).get_by_text("yard-note")).to_be_visible()
    gm.get_by_text("Your notes for this scene").click()
    start_next(gm, "The well")
    gm.reload()
    expect(live(gm).get_by_text("well-note")).to_be_hidden()


def test_a_gm_with_a_phone_skips_jumps_goes_back_and_makes_one_up(devices, server):
    gm = live(devices.phone(prepared(server, "zero").gm))
    panel = gm.get_by_role("dialog", name="Scenes")
    menu(gm, "Scenes")
    button(panel, "Skip: The gate").click()
    expect(button(panel, "Put back: The gate")).to_be_visible()
    panel.get_by_text("The well", exact=True).click()
    expect(panel.get_by_text("well-note")).to_be_visible()
    check_accessible(gm)
    shot(gm, "scenes-panel-phone")
    button(panel, "Start: The well").click()
    expect(panel).to_be_hidden()
    expect(heading(gm)).to_contain_text("The well")

    menu(gm, "Scenes")
    panel.get_by_text("Make up a scene").click()
    panel.get_by_label("Title").fill("A detour")
    panel.get_by_label("Read aloud").fill("The bridge is out.")
    button(panel, "Start this scene").click()
    expect(gm.locator("#scene").get_by_text("The bridge is out.")).to_be_in_viewport()

    menu(gm, "Scenes")
    button(panel, "Go back: The well").click()
    expect(heading(gm)).to_contain_text("The well")
    start_next(gm, "The yard")
    button(gm, "Start the finale").click()
    expect(heading(gm)).to_contain_text("The tower")
    gm.get_by_label("The next scene").fill("The morning after")
    button(gm, "New scene").click()
    expect(heading(gm)).to_contain_text("The morning after")
    check_accessible(gm)


def test_a_long_adventures_cards_load_as_they_are_unfolded_one_at_a_time(devices, server):
    cards = [card(f"room{n}", notes=f"room{n}-note " + "Dust lies deep. " * 150) for n in range(12)]
    links = scripted(server, f"Running.demo('zero').prepare({cards!r}).table")
    gm = live(devices.phone(links.gm))
    panel = gm.get_by_role("dialog", name="Scenes")
    menu(gm, "Scenes")
    expect(button(panel, "Start: The room11")).to_be_attached()
    expect(panel).not_to_contain_text("-note")
    for name in ("room1", "room2"):
        panel.get_by_text(f"The {name}", exact=True).click()
        expect(panel.get_by_text(f"You reach the {name}.")).to_be_in_viewport(ratio=1)
    expect(panel).not_to_contain_text("room1-note")
    check_accessible(gm)
    shot(gm, "scenes-panel-long")
    gm.keyboard.press("Escape")
    expect(gm.locator("#scenes-body")).to_be_empty()
    menu(gm, "Scenes")
    expect(panel.get_by_text("room2-note")).to_be_visible()
    assert "room7-note" in everything_on(gm)
    panel.get_by_text("Run another adventure").click()
    expect(button(panel, "Play on without one")).to_be_visible()
    panel.get_by_text("Run another adventure").scroll_into_view_if_needed()
    shot(gm, "scenes-panel-others")
    button(panel, "Play on without one").click()
    expect(panel.get_by_role("heading", name="Choose an adventure")).to_be_visible()


def test_one_tap_offers_three_ideas_and_another_three_more(devices, server):
    gm = live(devices.laptop(server.demo("zero").gm))
    button(gm, "I’m stuck").click()
    ideas = loaded(gm).get_by_role("dialog", name="Three ideas").get_by_role("listitem")
    expect(ideas).to_have_count(3)
    first = ideas.all_inner_texts()
    check_accessible(gm)
    shot(gm, "stuck")
    button(gm, "Three more").click()
    expect(ideas.first).not_to_have_text(first[0])
    assert len({*first, *ideas.all_inner_texts()}) == 6


def test_the_pace_follows_the_gms_own_clock_across_midnight(devices, server):
    gm = live(devices.laptop(prepared(server, "zero").gm, timezone_id=ZONE))
    scripts = "performance.getEntriesByType('resource').map(({name}) => name).join()"
    assert "pace.js" not in gm.evaluate(scripts)
    start_next(gm, "The gate")
    menu(gm, "Scenes")
    gm.get_by_text("Set a finishing time").click()
    gm.get_by_label("Finish by").fill("00:15")
    button(gm, "Set the time").click()
    pace = gm.locator(".pace")
    expect(pace).to_contain_text(re.compile("left|Time to finish"))

    def at(day, hour, minute):
        gm.clock.set_fixed_time(datetime(2030, 3, day, hour, minute, tzinfo=ZoneInfo(ZONE)))
        gm.reload()
        live(gm)
        return expect(pace)

    at(1, 21, 0).to_contain_text("3 h 15 min left. Head for the ending at 23:45: about 55 min a")
    expect(button(gm, "Go to the finale")).to_be_hidden()
    at(1, 23, 15).to_contain_text("1 h left. Head for the ending at 23:45: skip 1 scene.")
    at(2, 0, 5).to_contain_text("10 min left. Head for the ending now.")
    shot(gm, "pace")
    button(gm, "Go to the finale").click()
    expect(pace).to_contain_text("10 min left. This is the ending.")
    at(2, 0, 25).to_contain_text("It is 10 min past 00:15. Time to finish.")


def test_the_qr_code_and_the_journal_step_back_and_a_latecomer_still_joins(devices, server):
    links = scripted(server, "Script('zero', 'The Test Table', 'Sam', 'Mara')")
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    code = tv.get_by_role("img", name="QR code")
    before = code.bounding_box()["width"], journal(tv).bounding_box()["width"]
    button(gm, "Start the first scene").click()
    expect(heading(tv)).to_contain_text("Scene 1")
    assert code.bounding_box()["width"] < before[0] / 2
    assert journal(tv).bounding_box()["width"] < before[1]
    expect(code).to_be_in_viewport(ratio=1)
    devices.join(f"/j/{tv.locator('.code').inner_text()}", "Nell")
    expect(journal(tv).get_by_text("Nell").first).to_be_in_viewport()


def test_a_newcomer_looks_around_a_demo_from_the_home_page(devices):
    page = devices.laptop("/")
    check_accessible(page)
    shot(page, "home", full_page=True)
    button(page, "Demo: EZ One-Shot").dblclick()
    expect(live(page).locator(".for-gm")).to_be_visible()
    table = page.url
    expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
    check_accessible(page)
    shot(page, "demo-gm")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="On the TV").click()
    page.get_by_role("link", name="As a player").click()
    button(live(page), "Help").click()
    expect(journal(live(opened.value))).to_contain_text("helps")

    page.goto(devices.url("/"))
    page.get_by_role("link", name="Demo: EZ One-Shot").click()
    expect(page).to_have_url(table)
    page.goto(devices.url("/"))
    button(page, "Reset the demo: EZ").click()
    page.locator("#question [value=yes]").click()
    expect(journal(live(page))).not_to_contain_text("helps")
    assert page.url != table
