from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot


def look(name, **pages):
    for device, page in pages.items():
        shot(page, f"tools-{name}-{device}")
        check_accessible(page)


def send(page, text):
    field = page.get_by_role("textbox", name="Message", exact=True)
    field.fill(text)
    field.press("Enter")
    return field


def test_the_tools_work_beside_a_game(devices, server):
    links = server.demo("ez")
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    mara = live(devices.phone(links.players[0]))

    expect(send(mara, "Anyone for tea?")).to_have_value("")
    expect(journal(tv)).to_contain_text("Mara: Anyone for tea?")
    field = send(gm, "/roll 5d6>4")
    expect(gm.locator("#toast")).to_contain_text("Use >=")
    expect(field).to_have_value("/roll 5d6>4")
    send(gm, "/roll 40d6>=5 the mob")
    mara.get_by_label("Send to").select_option(label="Sam")
    send(mara, "I pocket the ruby")
    expect(journal(gm)).to_contain_text("Mara whispers to Sam: I pocket the ruby")

    menu(mara, "Dice")
    mara.get_by_label("Type a roll").fill("d20+7 adv Longbow")
    button(mara, "Save this roll").click()
    mara.get_by_label("Me and the GM").check()
    expect(button(mara, "Longbow")).to_be_visible()
    look("roller", phone=mara)
    button(mara, "Longbow").click()
    expect(journal(gm)).to_contain_text("Mara rolled 2d20kh1 + 7 for Longbow")
    expect(journal(mara).get_by_text("for Longbow")).to_be_in_viewport()
    assert "Longbow" not in tv.content()
    menu(gm, "Dice")
    gm.get_by_text("1 hidden roll").click()
    look("hidden", gm=gm)
    gm.get_by_role("button", name="Reveal", exact=True).click()
    agree(gm)
    expect(journal(tv)).to_contain_text("Hidden until Sam revealed it.")
    button(gm, "d100").click()
    expect(journal(tv)).to_contain_text("Sam rolled 1d100")

    menu(mara, "Notes")
    mara.get_by_label("Keep this out of the story").fill("Spiders")
    mara.keyboard.press("Enter")
    button(gm, "1 topic to avoid").click()
    for name in ("The guards wake", "The train reaches the Viaduct of Sorrows"):
        gm.get_by_label("What is coming?").fill(name)
        button(gm, "Add the clock").click()
        expect(gm.get_by_label("What is coming?")).to_have_value("")
    gm.get_by_text("Private notes").click()
    gm.get_by_label("Page 1").fill("The conductor is the thief.")
    expect(gm.get_by_label("Page 2")).to_be_visible()
    look("notes", gm=gm, phone=mara)
    for page in (gm, mara):
        page.keyboard.press("Escape")
    button(gm, "Advance 0 of 6 The guards wake").click()
    expect(tv.get_by_role("img", name="1 of 6")).to_be_visible()
    mara.get_by_role("group", name="Clocks").scroll_into_view_if_needed()
    look("table", gm=gm, phone=mara, tv=tv)

    for page in (gm, mara):
        menu(page, "Dice")
        page.get_by_role("link", name="How the dice fell").click()
    expect(live(mara).get_by_role("main")).to_contain_text("3 rolls")
    send(live(gm), "/r 98d20")
    expect(mara.get_by_role("main")).to_contain_text("100 dice")
    look("page", gm=gm, phone=mara)


def test_a_whisper_keeps_its_recipient_whatever_happens(devices, server):
    links = server.demo("ez")
    gm, mara = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    hint = mara.get_by_text("Whispering, until")
    expect(hint).to_be_hidden()
    mara.get_by_label("Send to").select_option(label="Tom")

    def whisper(text):
        expect(hint).to_be_visible()
        send(mara, text)
        expect(journal(mara)).to_contain_text(f"Mara whispers to Tom: {text}")

    whisper("first secret")
    send(gm, "A push")
    expect(journal(mara)).to_contain_text("A push")
    whisper("second secret")
    mara.context.set_offline(True)
    expect(mara.locator("#link-state")).to_contain_text("Offline")
    mara.context.set_offline(False)
    whisper("third secret")
    mara.reload()
    live(mara)
    whisper("fourth secret")
    hint.scroll_into_view_if_needed()
    look("whisper", phone=mara)

    menu(gm, "Seats")
    gm.locator(".seat-row", has_text="Tom").locator("summary").click()
    button(gm.locator(".seat-row", has_text="Tom"), "Remove").click()
    agree(gm)
    expect(mara.locator("#cast")).not_to_contain_text("Tom")
    field = send(mara, "fifth secret")
    expect(mara.locator("#toast")).to_contain_text("Tom has left the table")
    expect(field).to_have_value("fifth secret")
    assert "secret" not in journal(gm).inner_text()


def test_rolls_stay_hidden_and_nothing_is_dropped_without_asking(devices, server):
    links = server.demo("ez")
    gm, mara = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    menu(mara, "Dice")
    mara.get_by_label("Only the GM").check()
    for text in ("d20 Longbow", "d8 Longbow"):
        mara.get_by_label("Type a roll").fill(text)
        button(mara, "Save this roll").click()
        expect(button(mara, "Longbow")).to_contain_text("d20")
    agree(mara)
    expect(button(mara, "Longbow")).to_contain_text("d8")
    button(mara, "Longbow").click()
    expect(mara.get_by_text("Mara rolled 1d8 for Longbow. Only the GM")).to_be_in_viewport()
    look("blind", phone=mara)

    mara.reload()
    menu(live(mara), "Dice")
    expect(mara.get_by_label("Only the GM")).to_be_checked()
    expect(mara.get_by_text("Your rolls stay hidden")).to_be_visible()
    button(mara, "Forget Longbow").click()
    agree(mara)
    expect(button(mara, "Longbow")).to_have_count(0)

    menu(gm, "Notes")
    gm.get_by_label("Keep this out of the story").fill("Spiders")
    gm.keyboard.press("Enter")
    button(gm, "Take Spiders off").click()
    agree(gm)
    expect(journal(gm)).to_contain_text("took “Spiders” off")


def test_an_open_dialog_and_the_offline_banner_do_not_cover_each_other(devices, server):
    links = server.demo("ez")
    for name, page in (("phone", devices.phone(links.gm)), ("gm", devices.laptop(links.gm))):
        live(page).context.set_offline(True)
        banner = page.locator("#link-state")
        expect(banner).to_contain_text("Offline")
        menu(page, "Seats")
        expect(page.locator("dialog[open] #link-state")).to_be_in_viewport(ratio=1)
        shot(page, f"tools-offline-{name}")
        above, dialog = banner.bounding_box(), page.locator("dialog[open]").bounding_box()
        assert above["y"] + above["height"] <= dialog["y"]


def test_an_arabic_message_with_a_latin_word_reads_from_the_right(devices, server):
    mara = live(devices.phone(server.demo("ez").players[0]))
    words = ["افتح", "Tom", "الآن", "OK"]
    send(mara, " ".join(words))
    lefts = (
        journal(mara)
        .get_by_text("افتح")
        .evaluate(
            """(line, words) => words.map((word) => {
              const text = [...line.childNodes].find(({ data }) => data?.includes(word));
              const range = new Range();
              range.setStart(text, text.data.indexOf(word));
              range.setEnd(text, text.data.indexOf(word) + word.length);
              return range.getBoundingClientRect().left;
            })""",
            words,
        )
    )
    assert lefts == sorted(lefts, reverse=True)
