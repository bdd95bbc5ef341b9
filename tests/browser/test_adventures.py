"""Writing an adventure with a thumb, and taking it to another server."""

import contextlib
import re

from playwright.sync_api import expect

from tests.browser.test_paper import sheets
from tests.games.stories.authors import picture_bytes
from tests.support.devices import Devices, agree, button, check_accessible, live, menu, shot
from tests.support.server import Server

SCRIPT_LOADED = "(element) => import(element.dataset.script).then(() => {})"
ALOUD = "The bell rings twice.\n\nNobody is pulling the rope. "


def follow(page, control):
    """Press something that leads to another live page."""
    with page.expect_navigation(url=re.compile(r"/adventure/\?|/adventures/$")):
        control.click()
    return live(page)


def link(scope, name):
    return scope.get_by_role("link", name=name).first


def saved(page):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()


def person(page, place):
    return page.get_by_role("group", name=f"person {place}")


def names(page):
    return [each.input_value() for each in page.get_by_label("Name", exact=True).all()]


def new_scene(devices, server):
    page = live(devices.phone(server.demo("zero").gm))
    menu(page, "Adventures")
    page.wait_for_url("**/adventures/")
    follow(live(page), button(page, "New adventure"))
    page.get_by_label("Title").press_sequentially("The Late Ferry", delay=30)
    return follow(page, button(page, "Add a scene"))


def test_a_scene_is_typed_key_by_key_on_a_phone_and_rearranged_with_no_word_lost(devices, server):
    page = new_scene(devices, server)
    expect(link(page, "The Late Ferry")).to_be_visible()
    page.get_by_label("Title").press_sequentially("The jetty", delay=30)
    # Slowly enough for several saves to come back while the box is being typed in.
    page.get_by_label("Read aloud").press_sequentially(ALOUD, delay=60)
    saved(page)
    expect(page.get_by_label("Read aloud")).to_have_value(ALOUD)
    for place, name in enumerate(("Odile", "Bram"), 1):
        button(page, "Add a person").tap()
        expect(person(page, place).get_by_label("Name")).to_be_focused()
        # Any quicker, and the next tap would be the second half of a double tap.
        page.keyboard.type(name, delay=100)
    button(page, "Move person 2 up").tap()
    expect(person(page, 1).get_by_label("Name")).to_have_value("Bram")
    person(page, 2).get_by_label("How they seem").press_sequentially("Counts twice")
    button(page, "Remove person 2").tap()
    button(page, "Put back Odile").click()
    expect(person(page, 2).get_by_label("How they seem")).to_have_value("Counts twice")
    saved(page)
    shot(page, "editor-phone", full_page=True)
    check_accessible(page)

    page.reload()
    expect(page.get_by_label("Read aloud")).to_have_value(ALOUD.strip())
    assert names(page) == ["Bram", "Odile"]
    follow(live(page), button(page, "Duplicate this scene"))
    expect(page.get_by_role("heading", name="Scene 2 of 2")).to_be_visible()
    button(page, "Remove this scene").tap()
    button(page, "Put back The jetty").click()
    expect(person(page, 2).get_by_label("Name")).to_have_value("Odile")
    expect(page.locator("#tray")).to_be_hidden()


def test_words_typed_with_no_server_are_kept_and_land_in_their_own_row(devices, server):
    page = new_scene(devices, server)
    for place, name in enumerate(("Odile", "Bram"), 1):
        button(page, "Add a person").click()
        person(page, place).get_by_label("Name").fill(name)
    saved(page)
    server.kill()
    try:
        expect(page.locator("html")).to_have_attribute("data-link", "offline")
        button(page, "Remove person 1").click()
        person(page, 2).get_by_label("Name").fill("Bram the ferryman")
        expect(page.get_by_text("Kept on this device")).to_be_visible()
        expect(page.get_by_text("Saved", exact=True)).to_be_hidden()
    finally:
        server.start()
    saved(page)
    page.reload()
    assert names(page) == ["Bram the ferryman"]


def test_half_typed_dice_say_that_they_are_not_saved_and_hold_up_nothing_else(devices, server):
    page = live(devices.laptop(server.demo("guild").players[0]))
    page.goto(f"{page.url}adventures/")
    follow(live(page), button(page, "New adventure"))
    follow(page, button(page, "Add a scene"))
    button(page, "Add a trap").click()
    damage = page.get_by_label("Damage", exact=True)
    damage.press_sequentially("2d6+")
    expect(page.locator(".when-refused")).to_be_visible()
    page.get_by_label("Title").fill("The loose stair")
    expect(link(page.locator(".contents"), "The loose stair")).to_be_visible()
    damage.press("End")
    damage.press("3")
    saved(page)
    check_accessible(page)
    page.reload()
    expect(damage).to_have_value("2d6+3")


def test_a_new_scene_is_ready_to_type_in_and_a_long_paste_is_never_cut_short(devices, server):
    page = new_scene(devices, server)
    title = page.get_by_label("Title")
    expect(title).to_be_focused()
    pasted = "The ferry is late again. " * 200
    for box in (title, page.get_by_label("Read aloud")):
        box.fill(pasted)
        expect(page.get_by_role("main")).to_contain_text("is too long: the most is")
        expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
        expect(box).to_have_value(pasted)
        box.fill("The jetty")
        saved(page)


def test_a_map_is_added_on_the_spot_printed_and_opened_on_another_server(
    devices, server, browser, tmp_path, closing
):
    page = new_scene(devices, server)
    page.get_by_label("Title").fill("The jetty")
    page.get_by_text("Choose a picture").tap()
    photo = {"name": "jetty.png", "mimeType": "image/png", "buffer": picture_bytes()}
    page.get_by_label("Add a new picture").set_input_files(photo)
    page.get_by_label("It is a map").check()
    page.get_by_text("The scene uncovers none of it").tap()
    area = page.get_by_role("img", name="The map")
    area.evaluate("(map) => map.scrollIntoView({block: 'center'})")
    area.evaluate(SCRIPT_LOADED)
    box = area.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.1, box["y"] + box["height"] * 0.2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.5, box["y"] + box["height"] * 0.8, steps=4)
    page.mouse.up()
    expect(page.get_by_text("The scene uncovers part of it")).to_be_visible()
    shot(page, "editor-map", full_page=True)
    follow(page, link(page, "The Late Ferry"))
    page.locator(".editor-foot").evaluate(SCRIPT_LOADED)
    page.get_by_label("Your notes").press_sequentially("Typed last")
    with page.expect_download() as download:
        link(page, "Save to a file").tap()
    assert download.value.suggested_filename == "the-late-ferry.tableside"
    download.value.save_as(file := tmp_path / "ferry.tableside")

    elsewhere = Devices(browser, other := closing(Server(tmp_path)))
    closing(contextlib.closing(elsewhere))
    there = live(elsewhere.laptop(other.demo("zero").gm))
    there.goto(f"{there.url}adventures/")
    live(there).get_by_label("Open a file").set_input_files(photo)
    expect(there.get_by_text("That is not an adventure.")).to_be_visible()
    there.get_by_label("Open a file").set_input_files(file)
    expect(there.get_by_label("Title")).to_have_value("The Late Ferry")
    expect(there.get_by_label("Your notes")).to_have_value("Typed last")
    with there.expect_response("**/full.jpg") as picture:
        link(there, "Print").click()
    assert picture.value.ok
    expect(there.locator(".figure text")).to_have_attribute("x", "30%")
    assert sheets(there) == 1
    assert not elsewhere.errors


def test_a_ready_made_one_is_looked_into_copied_and_deleted(devices, server):
    page = live(devices.laptop(server.demo("ez").gm))
    menu(page, "Adventures")
    page.wait_for_url("**/adventures/")
    card = live(page).locator("#shelf-ready-made article").first
    name = card.get_by_role("heading").inner_text()
    expect(link(card, "Read it")).to_be_hidden()
    card.get_by_text("Look inside").click()
    check_accessible(page)
    follow(page, link(card, "Read it"))
    check_accessible(page)
    follow(page, button(page, "Copy to edit"))
    expect(page.get_by_label("Title")).to_have_value(name)
    check_accessible(page)
    button(page, "Delete").click()
    agree(page)
    expect(page.get_by_text("You have none of your own yet.")).to_be_visible()
