"""A GM who has prepared nothing runs a whole evening, and nobody types after their name."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.test_zero_evening import look, open_table, roll, sheet, stage
from tests.support.devices import agree, button, everything_on, journal, live, loaded, menu

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"


@contextmanager
def within(taps, page):
    before = page.evaluate("window.taps")
    yield
    assert 0 < page.evaluate("window.taps") - before <= taps


def next_scene(gm, tv, label, number):
    with within(1, gm):
        button(gm, label).click()
        for page in (gm, tv):
            expect(stage(page).get_by_role("heading", name=f"Scene {number}")).to_be_visible()


def rolls(player, gm):
    rolled = journal(gm).locator(".entry:has(.dice)").first
    was = rolled.get_attribute("id") if rolled.count() else ""
    with within(2, player):
        roll(player).click()
        expect(rolled).not_to_have_id(was or "none")
        expect(rolled).to_be_visible()


def deal(gm, tv, mara):
    look("undealt", gm=gm)
    with within(1, gm):
        button(gm, "Deal me an adventure").click()
        expect(gm.get_by_label("Tonight’s adventure")).to_contain_text("6 scenes")
    look("dealt", gm=gm)
    gm.get_by_text("See what you were dealt").click()
    opponent = gm.locator("#tonight-parts li").filter(has_text="Weakness").locator("p").nth(1)
    first = opponent.inner_text()
    with within(1, gm):
        button(gm, "Deal the opponent again").click()
        expect(opponent).not_to_have_text(first)
    look("parts", gm=gm)
    button(gm, "Take back the deal of the opponent").click()
    expect(opponent).to_have_text(first)
    secret = opponent.inner_text()
    assert secret not in everything_on(tv) + everything_on(mara)


def test_a_dealt_evening_from_the_first_tap_to_the_chronicle(devices):
    gm, tv, link = open_table(devices)
    mara, tom = devices.join(link, "Mara"), devices.join(link, "Tom")
    for page in (gm, mara, tom):
        page.evaluate(COUNT_TAPS)
    for page in (mara, tom):
        with within(2, page):
            button(page, "Random character").click()
            expect(roll(page)).to_be_visible()
    deal(gm, tv, mara)

    next_scene(gm, tv, "Start the first scene", 1)
    expect(journal(gm)).to_contain_text("A clock starts")
    opening = stage(gm).locator(".read-aloud").inner_text()
    expect(stage(tv)).to_contain_text(opening)
    gm.get_by_text("Your notes for this scene").click()
    expect(stage(gm).get_by_text("Ask each player")).to_be_visible()
    look("opening", gm=gm, phone=mara, tv=tv)
    rolls(mara, gm)

    next_scene(gm, tv, "Next scene", 2)
    with within(1, gm):
        button(gm, "Complicate it").click()
        expect(stage(tv)).to_contain_text("A complication.")
    look("complication", gm=gm, tv=tv)
    rolls(tom, gm)
    with within(1, gm):
        button(gm, "I’m stuck").click()
        expect(sheet(loaded(gm)).get_by_role("listitem")).to_have_count(3)
    expect(sheet(gm)).to_contain_text("sheet says")
    look("stuck", gm=gm)
    gm.keyboard.press("Escape")
    for number in (3, 4, 5):
        next_scene(gm, tv, "Next scene", number)

    next_scene(gm, tv, "Start the finale", 6)
    expect(mara.get_by_label("At the boss")).to_be_checked()
    expect(stage(tv).get_by_label("Boss")).to_contain_text(re.compile("6/6|8/8"))
    look("finale", gm=gm, phone=mara, tv=tv)
    rolls(mara, gm)
    boss = stage(gm).get_by_role("region", name="Boss")
    while left := int(re.search(r"(\d+)/\d+", boss.inner_text())[1]):
        button(boss, "One hit fewer").click()
        expect(boss).not_to_contain_text(f"{left}/")
    expect(button(gm.locator("#dock"), "They win")).to_be_in_viewport(ratio=1)
    gm.set_viewport_size({"width": 360, "height": 740})
    look("beaten", gm=gm)
    gm.set_viewport_size({"width": 1280, "height": 720})
    next_scene(gm, tv, "They win", 7)
    expect(stage(tv).get_by_label("Boss")).to_have_count(0)
    look("won", gm=gm, tv=tv)

    button(gm, "On to their fates").click()
    for page in (mara, tom):
        button(stage(page), "Retired in comfort").click()
    button(gm, "Close the book").click()
    agree(gm)
    expect(stage(tv)).to_contain_text("retired in comfort")
    menu(mara, "World")
    evening = stage(live(mara)).get_by_role("article").filter(has_text="The tale of")
    expect(evening.get_by_role("listitem")).to_have_count(7)
    look("chronicle", phone=mara)


def test_a_blank_first_scene_offers_an_adventure(devices):
    gm, tv, _ = open_table(devices)
    button(gm, "Start the first scene").click()
    expect(gm.get_by_label("What now?")).to_be_visible()
    look("blank", gm=gm)
    button(gm, "Deal me an adventure").click()
    button(gm, "Next scene").click()
    expect(stage(tv).locator(".read-aloud")).to_be_visible()


def test_a_deal_from_the_shelf_is_edited_dealt_again_and_run(devices):
    gm, tv, _ = open_table(devices)
    menu(gm, "Adventures")
    button(live(gm), "Deal me an adventure").click()
    expect(gm).to_have_url(re.compile("/adventure/"))
    live(gm).get_by_label("Title", exact=True).fill("Thursday")
    goal = gm.get_by_role("textbox", name="The goal")
    first = goal.input_value()
    button(gm, "Deal the goal again").click()
    expect(goal).not_to_have_value(first)
    look("editor", gm=gm)
    button(gm, "Run it").click()
    expect(gm.get_by_label("Tonight’s adventure")).to_contain_text("Thursday")
    assert "Thursday" not in everything_on(tv)
