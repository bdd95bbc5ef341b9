from playwright.sync_api import expect

from tests.support.devices import button, check_accessible, journal, live, menu, shot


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
