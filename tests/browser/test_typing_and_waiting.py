"""Typing key by key while others act, and tapping with no connection."""

from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot
from tests.support.phone import Phone

STORY = "She once stole the bell and gave it back a semitone flat"


def offline(page, off=True):
    page.context.set_offline(off)
    expect(page.locator("html")).to_have_attribute("data-link", "offline" if off else "live")


def note_of(page):
    menu(page, "Notes")
    page.get_by_text("Private notes").click()
    return page.locator("#tools-note-1 textarea")


def test_a_story_typed_without_a_pause_is_saved_and_survives_being_collected(devices, server):
    links = server.demo("zero")
    mara = live(devices.phone(links.players[0]))
    with Phone(server, links.gm) as gm, Phone(server, links.players[0]) as other:
        gm.tap("zero.start_exercise", kind="wheel")
        box = mara.get_by_label("Your story")
        box.click()
        # The clock is the test's, so that there is never a pause however slow the machine is.
        mara.clock.install()
        mara.clock.pause_at(mara.evaluate("Date.now()") / 1000 + 1)
        for at, key in enumerate(STORY):
            mara.keyboard.type(key)
            mara.clock.run_for(100)
            if at % 10 == 9:
                assert other.sees(STORY[: at - 8]), "less than a second's typing is unsaved"
                gm.tap("tools.roll", text="d20")
                expect(journal(mara).get_by_text("rolled")).to_have_count(at // 10 + 1)
        expect(box).to_have_value(STORY)
        expect(box).to_be_focused()
        mara.keyboard.type(", twice")
        assert gm.tap("zero.close_exercise", **gm.command("zero.close_exercise")) is None
        expect(box).to_be_hidden()
        mara.clock.resume()
        assert gm.sees(f"{STORY}, twice")
    expect(mara.locator("#tray")).to_be_hidden()


def test_two_devices_typing_in_one_note_keep_both_and_the_caret(devices, server):
    links = server.demo("ez")
    pages = [live(devices.phone(links.players[0])) for _ in range(2)]
    first, second = map(note_of, pages)
    first.press_sequentially("The butler lies. ")
    expect(second).to_have_value("The butler lies.")
    second.click()
    second.press("Control+Home")
    for one, other in zip("He has the key", "Ask the cook. ", strict=True):
        pages[0].keyboard.type(one, delay=60)
        pages[1].keyboard.type(other, delay=60)
    for box in (first, second):
        expect(box).to_have_value("Ask the cook. The butler lies. He has the key")


def test_typing_offline_outlives_its_tab_and_joins_what_was_written_meanwhile(devices, server):
    links = server.demo("ez")
    page = live(devices.phone(links.players[0]))
    box, context, url = note_of(page), page.context, page.url
    offline(page)
    box.press_sequentially("Written on the bus.")
    expect(box).to_have_css("border-top-style", "dashed")
    shot(page, "typing-offline")
    page.close()
    with Phone(server, links.players[0]) as laptop:
        laptop.tap("tools.note", text="Written at home.")
        context.set_offline(False)
        page = context.new_page()
        page.goto(url)
        expect(note_of(live(page))).to_have_value("Written on the bus. Written at home.")
        laptop.tap("tools.note", text="Rubbed out.")
    expect(page.locator("#tools-note-1 textarea")).to_have_value("Rubbed out.")
    assert page.evaluate("Object.keys(localStorage).filter((key) => /drafts|taps/.test(key))") == []


def test_words_that_have_lost_their_box_are_handed_back(devices, server):
    links = server.demo("zero")
    mara = live(devices.phone(links.players[0]))
    with Phone(server, links.gm) as gm:
        gm.tap("zero.start_exercise", kind="wheel")
        expect(mara.get_by_label("Your story")).to_be_visible()
        offline(mara)
        mara.get_by_label("Your story").press_sequentially(STORY)
        gm.settle().tap("table.start_game", kind="zero", after=1)
    offline(mara, False)
    for _ in range(2):
        expect(mara.get_by_label("What you typed")).to_have_value(STORY)
        expect(mara.locator("#tray")).to_contain_text("an earlier game")
        shot(mara, "tray")
        mara.reload()
    check_accessible(live(mara))
    button(mara.locator("#tray"), "Dismiss").click()
    mara.reload()
    expect(live(mara).locator("#tray")).to_be_hidden()


def test_an_edit_that_was_not_saved_looks_so_until_it_is_saved_or_discarded(devices, server):
    page = live(devices.laptop(server.demo("ez").gm))
    menu(page, "Settings")
    page.get_by_label("The table’s name").fill("The Tin Griffin")
    page.reload()
    menu(live(page), "Settings")
    expect(page.get_by_text("Not saved.")).to_be_visible()
    shot(page, "unsaved")
    button(page, "Discard my changes").click()
    expect(page.get_by_label("The table’s name")).to_have_value("The Gilded Griffin")
    page.get_by_label("The table’s name").fill("The Lead Griffin")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Lead Griffin")
    expect(page.get_by_text("Not saved.")).to_be_hidden()


def test_every_offline_tap_happens_once_even_after_its_tab_is_closed(devices, server):
    links = server.demo("ez")
    with Phone(server, links.gm) as gm:
        gm.tap("tools.start_clock", name="The guards", segments=6)
    page = live(devices.laptop(links.gm))
    context, url = page.context, page.url
    menu(page, "Dice")
    page.keyboard.press("Escape")
    offline(page)
    for _ in range(3):
        button(page, "Advance").click()
    for _ in range(2):
        menu(page, "Dice")
        button(page.locator("#tools-dice"), "d20").click()
        page.keyboard.press("Escape")
    page.get_by_label("Send to").select_option(label="Tom")
    for line in ("Psst", "Behind you"):
        page.get_by_label("Message", exact=True).press_sequentially(line)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Message", exact=True)).to_have_value("")
    expect(page.get_by_text("(7 waiting)")).to_be_visible()
    page.close()
    context.set_offline(False)
    for page in (context.new_page(), context.new_page()):
        page.goto(url)
        expect(journal(page).get_by_text("whispers to Tom")).to_have_count(2)
        expect(journal(page).get_by_text("Sam rolled")).to_have_count(2)
        expect(page.locator("#side").get_by_role("img", name="3 of 6")).to_be_visible()


def test_a_tap_that_waited_too_long_is_named_to_its_sender(devices, server):
    mara = live(devices.phone(server.demo("zero").players[0]))
    offline(mara)
    button(mara, "Roll").click()
    mara.get_by_label("Message", exact=True).fill("See you next week")
    mara.keyboard.press("Enter")
    mara.clock.set_system_time(mara.evaluate("Date.now()") / 1000 + 3 * 3600)
    offline(mara, False)
    expect(mara.locator("#tray li").first).to_contain_text(
        "Roll 3 dice Too late: that waited 3 hours"
    )
    expect(mara.get_by_label("What you typed")).to_have_value("See you next week")
    expect(journal(mara).get_by_text("Wren")).to_have_count(1)


def test_a_question_from_the_server_waits_for_a_yes(devices, server):
    page = live(devices.laptop(server.demo("ez").players[0]))
    menu(page, "Dice")
    for roll in ("d20+5 stealth", "d20+7 stealth"):
        page.get_by_label("Type a roll").fill(roll)
        button(page, "Save this roll").click()
        expect(button(page, "stealth")).to_contain_text("d20+5")
    shot(page, "question")
    button(page.get_by_role("alertdialog"), "Cancel").click()
    expect(button(page, "stealth")).to_contain_text("d20+5")
    button(page, "Save this roll").click()
    agree(page)
    expect(button(page, "stealth")).to_contain_text("d20+7")


def test_a_sentence_cut_off_by_a_pause_stays_in_its_box_and_presses_nothing(devices, server):
    links = server.demo("ez")
    gm = live(devices.laptop(links.gm))
    box = note_of(gm)
    gm.clock.install()
    gm.clock.pause_at(gm.evaluate("Date.now()") / 1000 + 1)
    box.press_sequentially("The rope")
    with Phone(server, links.players[0]) as mara:
        mara.tap("table.pause", paused=True)
        expect(button(gm, "Carry on")).to_be_visible()
        gm.keyboard.type(" unravels, run ")
        gm.clock.resume()
        with Phone(server, links.gm) as other:
            assert other.sees("The rope unravels, run")
        assert "Someone asked for a moment" in mara.settle().text
        mara.tap("table.pause", paused=False)
    expect(box).to_be_focused()
    # The server has saved it without its last space.
    gm.keyboard.type("now")
    expect(box).to_have_value("The rope unravels, run now")


def test_a_sentence_whose_box_goes_is_handed_back_whole_and_fires_no_shortcut(devices, server):
    links = server.demo("ez")
    gm = live(devices.laptop(links.gm))
    gm.clock.install()
    gm.clock.pause_at(gm.evaluate("Date.now()") / 1000 + 1)
    box = gm.get_by_label("What they are trying")
    box.fill("")
    box.press_sequentially("To hold")
    with Phone(server, links.gm) as other:
        other.tap("table.start_game", kind="zero", after=1)
        other.tap("tools.start_clock", name="Dawn", segments=4)
        expect(journal(gm)).to_contain_text("Dawn")
        gm.keyboard.type(" up the unruly runner")
        gm.clock.resume()
        expect(gm.get_by_label("What you typed").last).to_have_value("To hold up the unruly runner")
        assert "undid" not in other.settle().text


def test_a_refused_message_comes_back_as_typed_and_its_refusal_goes_with_the_next(devices, server):
    mara = live(devices.phone(server.demo("ez").players[0]))
    box = mara.get_by_role("textbox", name="Message", exact=True)
    box.press_sequentially("/w Nobody hello\n")
    expect(mara.locator("#toast")).not_to_be_empty()
    expect(box).to_have_value("/w Nobody hello")
    box.fill("hello")
    box.press("Enter")
    assert mara.locator("#toast").text_content() == ""
