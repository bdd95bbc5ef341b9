"""A device shows what concerns its owner, wherever they are looking."""

import re

import pytest
from playwright.sync_api import expect

from games.table.commit.journal_window import RECENT
from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot
from tests.support.phone import Phone

LONG = "The guard behind you has recognised your face from the posters, and is reaching for a bell"


def card(page):
    return page.get_by_role("region", name="For you")


def field(page):
    return page.get_by_role("textbox", name="Message", exact=True)


def say(page, text):
    field(page).fill(text)
    field(page).press("Enter")
    expect(journal(page)).to_contain_text(text.split()[-1])


@pytest.fixture
def links(server):
    return server.demo("ez")


@pytest.fixture
def gm(devices, links):
    return live(devices.laptop(links.gm))


@pytest.fixture
def mara(devices, links):
    return live(devices.phone(links.players[0]))


def test_a_whisper_shows_over_a_dialog_and_leaves_the_typing_alone(gm, mara):
    menu(mara, "Notes")
    box = mara.get_by_label("Keep this out of the story")
    box.press_sequentially("Spi")
    mara.evaluate("document.getAnimations().forEach((each) => each.finish())")
    before = box.bounding_box()
    say(gm, f"/w Mara {LONG}")
    expect(card(mara).get_by_text(LONG)).to_be_in_viewport()
    mara.keyboard.type("ders")
    expect(box).to_have_value("Spiders")
    assert box.bounding_box() == pytest.approx(before, abs=2)
    shot(mara, "alert-sheet")
    check_accessible(mara)

    mara.keyboard.press("Escape")
    expect(card(mara).get_by_text(LONG)).to_be_in_viewport()
    shot(mara, "alert-top")
    check_accessible(mara)
    mara.evaluate("scrollTo(0, 9999)")
    expect(card(mara)).to_be_in_viewport(ratio=1)
    over = card(mara).bounding_box()
    assert over["y"] + over["height"] < mara.locator("#dock").bounding_box()["y"]
    live_again(mara)
    button(card(mara), "Dismiss").click()
    expect(card(mara)).to_have_count(0)
    live_again(mara)
    say(gm, "/w Mara Run")
    expect(card(mara).get_by_role("link")).to_have_text([re.compile("Run")])


def live_again(page):
    page.reload()
    live(page)


def test_what_arrived_while_the_phone_was_away_is_shown_after_any_amount_of_talk(
    gm, mara, devices, links
):
    address = mara.url
    mara.goto("about:blank")
    say(gm, "/w Mara Duck")
    tom = live(devices.phone(links.players[1]))
    for n in range(RECENT):
        say((gm, tom)[n % 2], f"Line {n}.")
    mara.goto(address)
    expect(card(mara)).to_contain_text("Sam whispers to Mara: Duck")
    expect(card(tom)).to_have_count(0)

    earlier = gm.get_by_role("group", name="Earlier entries")
    earlier.get_by_role("button").first.scroll_into_view_if_needed()
    shot(gm, "undo-earlier")
    check_accessible(gm)
    button(earlier, "Undo: The cast is ready").click()
    expect(gm.locator("#question")).to_contain_text("depend")
    shot(gm, "undo-question")
    agree(gm)
    expect(journal(mara)).to_contain_text("Sam undid: The cast is ready")


def test_a_whisper_is_covered_on_a_laptop_until_it_is_asked_for(gm, mara):
    say(mara, "/w Sam I pocket the ruby")
    secret = card(gm).get_by_text("I pocket the ruby")
    expect(card(gm)).to_be_visible()
    expect(secret).to_be_hidden()
    shot(gm, "alert-laptop")
    check_accessible(gm)
    card(gm).get_by_role("link").click()
    expect(secret).to_be_visible()
    expect(card(mara)).to_have_count(0)


def test_a_turn_and_its_result_show_on_another_page(gm, mara):
    main = mara.url
    # As a device that has not yet shown her this turn.
    mara.goto(f"{main}journal/")
    mara.evaluate("localStorage.clear()")
    mara.goto(f"{main}dice/")
    expect(card(live(mara))).to_contain_text("Your turn.")
    button(gm, "Roll").click()
    expect(card(mara)).to_contain_text(re.compile("Success|Failure"))
    expect(card(mara)).not_to_contain_text("Your turn.")
    shot(mara, "alert-elsewhere")
    card(mara).get_by_role("link", name=re.compile("Success|Failure")).click()
    expect(mara).to_have_url(main)
    expect(live(mara).get_by_label("Latest result")).to_be_in_viewport()
    expect(card(mara)).to_have_count(0)


def test_ones_own_roll_shows_over_the_dialog_that_hides_it(gm, mara):
    menu(mara, "Notes")
    gm.goto(f"{gm.url}as/2/")
    say(live(gm), "/roll 2d6 for luck")
    expect(card(mara)).to_contain_text("Mara rolled 2d6 for luck")
    mara.keyboard.press("Escape")
    journal(mara).get_by_text("for luck").evaluate("(e) => e.scrollIntoView({block: 'center'})")
    expect(card(mara)).to_have_count(0)


def test_a_result_needs_a_card_only_while_it_is_out_of_view(gm, mara):
    field(mara).focus()
    mara.evaluate("scrollTo(0, 9999)")
    button(gm, "Roll").click()
    expect(card(mara)).to_contain_text(re.compile("Success|Failure"))
    expect(field(mara)).to_be_focused()
    shot(mara, "alert-scrolled")
    mara.evaluate("scrollTo(0, 0)")
    expect(card(mara)).to_have_count(0)


def test_what_arrived_while_the_phone_was_offline_shows_in_its_open_dialog(gm, mara):
    say(gm, "/w Mara Wait")
    menu(mara, "Notes")
    expect(card(mara)).to_contain_text("Wait")
    mara.context.set_offline(True)
    expect(mara.get_by_text("Offline.")).to_be_visible()
    say(gm, "/w Mara Jump")
    mara.context.set_offline(False)
    expect(card(live(mara)).get_by_role("link")).to_have_text(
        [re.compile("Jump"), re.compile("Wait")]
    )
    card(mara).get_by_role("link").first.click()
    expect(journal(mara).get_by_text("Jump")).to_be_in_viewport()
    expect(card(mara).get_by_role("link")).to_have_text([re.compile("Wait")])


def test_a_call_to_write_goes_once_its_player_begins(devices, server):
    links = server.demo("zero")
    mara = live(devices.phone(links.players[0]))
    with Phone(server, links.gm) as gm:
        gm.tap("zero.start_exercise", kind="wheel")
    expect(card(mara)).to_be_visible()
    mara.get_by_label("Your story").click()
    expect(card(mara)).to_be_hidden()


def test_a_call_lapses_when_its_game_is_put_away(devices, server):
    links = server.demo("zero")
    mara = live(devices.phone(links.players[0]))
    with Phone(server, links.gm) as gm:
        gm.tap("zero.start_exercise", kind="wheel")
        expect(card(mara)).to_be_visible()
        gm.tap("table.start_game", kind="zero", after=1)
    expect(card(mara)).to_be_hidden()
