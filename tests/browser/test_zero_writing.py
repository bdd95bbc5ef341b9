"""People type key by key while the GM moves the game on."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_zero_evening import look, sheet, stage, start
from tests.support.devices import agree, button, live, menu


@pytest.fixture
def links(server):
    return server.demo("zero")


@pytest.fixture
def gm(devices, links):
    return live(devices.laptop(links.gm))


@pytest.fixture
def mara(devices, links):
    return live(devices.phone(links.players[0]))


def types(box, text):
    box.press("Control+End")
    box.press_sequentially(text, delay=15)


def test_a_story_that_is_collected_in_mid_sentence_is_read_out_whole(gm, mara):
    start(gm, "Wheel")
    types(mara.get_by_label("Your story"), "He carried a goose across the north")
    button(gm, "Collect").click()
    expect(stage(gm)).to_contain_text("He carried a goose across the north")
    expect(mara.locator("#tray")).to_be_hidden()


def test_a_story_handed_in_offline_is_taken_even_after_a_new_scene(gm, mara):
    start(gm, "Wheel")
    box = mara.get_by_label("Your story")
    expect(box).to_be_visible()
    mara.context.set_offline(True)
    expect(mara.locator("html")).to_have_attribute("data-link", "offline")
    types(box, "He owes me a ladder.")
    button(mara, "I’m done").click()
    button(gm, "Collect").click()
    button(gm, "Next scene").click()
    expect(stage(gm)).to_contain_text("Scene 3")
    mara.context.set_offline(False)
    menu(gm, "Stories")
    expect(sheet(gm)).to_contain_text("He owes me a ladder.")
    expect(live(mara).locator("#tray")).to_be_hidden()


def test_the_pen_goes_round_and_comes_back_with_every_sentence(devices, links, gm, mara):
    tom = live(devices.phone(links.players[1]))
    start(gm, "Grouping")
    types(mara.get_by_label("Your story"), "They stole the moon.")
    button(tom, "Take the pen").click()
    expect(tom.get_by_label("Your story")).to_have_value("They stole the moon.")
    types(tom.get_by_label("Your story"), " It was cheese.")
    button(mara, "Take the pen").click()
    whole = "They stole the moon. It was cheese."
    expect(mara.get_by_label("Your story")).to_have_value(whole)
    types(mara.get_by_label("Your story"), " Ripe.")
    expect(stage(tom)).to_contain_text(f"{whole} Ripe.")


def test_last_words_and_a_shared_epilogue_reach_the_world(devices, links, gm, mara):
    button(gm, "Sheet of Wren").click()
    button(sheet(gm), "Health 0").click()
    gm.keyboard.press("Escape")
    types(mara.get_by_label("Last words"), "Mind the step")
    button(mara, "Be a ghost").click()
    expect(stage(gm)).to_contain_text("“Mind the step”")

    menu(gm, "Ending")
    button(gm, "Begin the ending").click()
    stage(gm).get_by_text("Wren Halfmoon died").click()
    hers, his = mara.get_by_label("Epilogue"), gm.get_by_label("Epilogue").first
    for mine, theirs in (("Her lantern ", "Nobody "), ("still burns.", "mourns.")):
        hers.press_sequentially(mine, delay=15)
        his.press_sequentially(theirs, delay=15)
    late = devices.join(links.join, "Noor")
    look("latecomer", phone=late)
    button(gm, "Close the book").click()
    types(stage(mara).get_by_label("Last words"), ", friends")
    agree(gm)
    menu(gm, "World")
    legend = live(gm).get_by_role("article").filter(has_text="Wren Halfmoon")
    expect(legend.locator("> p.display")).to_have_text("“Mind the step, friends”")
    for words in ("Her lantern", "still burns.", "Nobody", "mourns."):
        expect(legend.locator("> p.story").last).to_contain_text(words)
    legend.get_by_text("Edit or strike out").click()
    look("legend", gm=gm)


def test_a_phone_that_is_scrolled_to_its_journal_is_brought_to_its_paper(gm, mara):
    mara.get_by_role("link", name="The whole journal").scroll_into_view_if_needed()
    start(gm, "Wheel")
    expect(mara.get_by_label("Your story")).to_be_in_viewport(ratio=1)
