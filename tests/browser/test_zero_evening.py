from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot


def look(name, **pages):
    for device, page in pages.items():
        shot(page, f"zero-{name}-{device}")
        check_accessible(page)


def stage(page):
    return page.get_by_role("main")


def sheet(page):
    return page.locator("dialog[open]")


def roll(page):
    return button(page.locator("#dock"), "Roll")


def roll_real(page, *faces):
    roll(page).click()
    for face in faces:
        pad = page.get_by_role("dialog", name="Real dice")
        pad.get_by_role("button", name=str(face)).click()


def open_table(devices):
    gm = devices.laptop("/")
    button(gm, "Zero Commitment").click()
    link = "/j/" + live(gm).locator("#welcome .code").inner_text()
    menu(gm, "Invite")
    tv = live(devices.tv(gm.get_by_role("link", name="shared screen").get_attribute("href")))
    gm.keyboard.press("Escape")
    return gm, tv, link


def make_characters(gm, tv, mara, tom):
    button(mara, "Make my own").click()
    form = sheet(mara)
    form.get_by_label("Character’s name").fill("Wrenna Halfmoon of the Seventh Lantern")
    form.get_by_label("First bonus trait").fill("Burglar")
    form.get_by_label("Second bonus trait").fill("Improbably Well Connected Gossip")
    form.get_by_label("Mind").fill("4")
    button(mara, "Play this character").click()
    expect(mara.locator("#toast")).to_contain_text("2 too many")
    expect(form.get_by_label("First bonus trait")).to_have_value("Burglar")
    look("form", phone=mara)
    button(form, "Agility").click()
    button(mara, "Play this character").click()
    button(tom, "Random character").click()
    menu(gm, "Seats")
    sheet(gm).get_by_label("no phone").fill("Gus")
    gm.keyboard.press("Enter")
    expect(journal(gm)).to_contain_text("Gus")
    gm.keyboard.press("Escape")
    button(gm, "Random character for Gus").click()
    expect(journal(tv)).to_contain_text("Gus plays")
    look("gathering", gm=gm, phone=mara)
    gm.get_by_placeholder("Where does it begin?").fill("The causeway at low tide")
    button(gm, "Start the first scene").click()


def play_a_scene(gm, tv, mara, tom):
    expect(roll(mara)).to_contain_text("70% to succeed")
    mara.get_by_label("Burglar +1").check()
    mara.get_by_label("Hard").check()
    expect(roll(mara)).to_contain_text("41% to succeed")
    mara.get_by_label("Power Point +").check()
    expect(roll(mara)).to_contain_text("80% to succeed")
    menu(mara, "Real dice")
    roll_real(mara, 1, 1, 5, 3)
    expect(stage(tv)).to_contain_text("Success, but a bad twist.")
    expect(mara.get_by_label("Power Point +")).not_to_be_checked()
    button(gm, "Next: Wrenna").click()
    look("twist", gm=gm, phone=mara, tv=tv)
    button(gm, "Drawback").click()
    expect(journal(mara)).to_contain_text("one die fewer")

    roll(tom).dblclick(delay=60)
    gm.get_by_role("group", name="Who acts next").get_by_role("button").last.click()
    expect(gm.locator("#dock")).not_to_contain_text("Improbably")
    roll(gm).click()
    expect(journal(tv).locator(".entry").first).to_contain_text("needing 1")
    expect(journal(tv).locator(".entry").first).to_contain_text("acted for Gus")
    expect(journal(tv).locator(".entry:has(.dice)")).to_have_count(3)


def start(gm, exercise):
    menu(gm, "Stories")
    button(sheet(gm), exercise).click()


def write_stories(gm, tv, mara, tom, arrive):
    menu(gm, "Stories")
    look("exercises", gm=gm)
    button(sheet(gm), "Wheel").click()
    mara.get_by_label("Your story").fill("He carried a goose across the whole of the north")
    priya = arrive("Priya")
    button(priya, "Random character").click()
    mara.reload()
    expect(live(mara).get_by_label("Your story")).to_contain_text("goose")
    button(mara, "I’m done").click()
    gm.get_by_role("link", name="Write for Gus").click()
    live(gm).get_by_label("Your story").fill("She owes me a ladder.")
    button(gm, "I’m done").click()
    expect(stage(gm)).to_contain_text("Handed in")
    gm.get_by_role("link", name="Back to my screen").click()
    expect(button(live(gm), "Collect")).to_contain_text("1 still writing")
    look("wheel", gm=gm)
    button(gm, "Collect").click()
    expect(stage(tv)).to_contain_text("Story 1 of 2")
    look("reading", gm=gm, phone=tom, tv=tv)
    button(gm, "Next story").click()
    expect(stage(tv)).to_contain_text("Story 2 of 2")

    start(gm, "Shuffle")
    mara.get_by_label("Your story").fill("I was raised by lamplighters.")
    button(mara, "I’m done").click()
    expect(button(gm, "Deal the slips")).to_contain_text("3 still writing")
    button(gm, "Deal the slips").click()
    tom.get_by_label("Add a twist").fill("None of it happened.")
    look("shuffle", phone=tom)
    button(tom, "I’m done").click()
    expect(button(gm, "Collect")).to_contain_text("3 still writing")
    button(gm, "Collect").click()
    menu(gm, "Stories")
    expect(button(gm, "Reveal the story of Wrenna")).to_be_visible()
    assert "lamplighters" not in tv.content()
    button(gm, "Reveal the story of Wrenna").click()
    expect(stage(tv)).to_contain_text("raised by lamplighters")
    look("secret", tv=tv)
    button(gm, "New scene").click()
    return priya


def die_to_the_boss(gm, tv, mara):
    menu(gm, "Fights")
    sheet(gm).get_by_label("Its name").fill("The Drowned Abbot")
    look("fights", gm=gm)
    button(gm, "Bring on the boss").click()
    expect(mara.get_by_label("At the boss")).to_be_checked()
    menu(mara, "Real dice")
    roll_real(mara, 5, 6, 3)
    expect(stage(tv)).to_contain_text("11 hits left")
    look("boss", gm=gm)
    button(gm, "Sheet of Wrenna").click()
    look("sheet", gm=gm)
    button(sheet(gm), "Health 0").click()
    gm.keyboard.press("Escape")
    mara.get_by_label("Last words").fill("Tell the goose I tried.")
    button(mara, "Say them").click()
    expect(stage(tv)).to_contain_text("Tell the goose I tried.")
    look("dead", phone=mara, tv=tv)
    button(mara, "Be a ghost").click()
    expect(roll(mara)).to_be_visible()


def test_an_evening_with_comings_and_a_death_and_then_a_second_game_in_its_world(devices):
    gm, tv, link = open_table(devices)
    mara, tom = devices.join(link, "Mara"), devices.join(link, "Tom")
    make_characters(gm, tv, mara, tom)
    play_a_scene(gm, tv, mara, tom)
    priya = write_stories(gm, tv, mara, tom, lambda name: devices.join(link, name))

    mara.close()
    mara = devices.phone(link, scheme="light")
    mara.get_by_label("Your name").fill("Mara")
    button(mara, "Join").click()
    button(mara, "That’s me").click()
    button(gm, "Let them in").click()
    expect(stage(live(mara))).to_contain_text("Wrenna Halfmoon")
    die_to_the_boss(gm, tv, mara)

    menu(gm, "Ending")
    button(gm, "Begin the ending").click()
    button(stage(tom), "Sailed away for good").click()
    mara.get_by_label("Epilogue").fill("Her lantern still burns in the drowned tower.")
    expect(stage(tv)).to_contain_text("still burns")
    look("ending", gm=gm, phone=priya)
    button(gm, "Close the book").click()
    agree(gm)
    expect(stage(tv)).to_contain_text("slipped out of the story")
    look("end", tv=tv)

    menu(priya, "World")
    live(priya).get_by_text("Add a place").click()
    priya.get_by_label("Its name").fill("Low Minster")
    button(priya, "Add to the chronicle").click()
    expect(stage(priya).get_by_role("heading", name="Low Minster")).to_be_visible()
    expect(stage(priya)).to_contain_text("raised by lamplighters")
    priya.get_by_text("Edit Low Minster").click()
    priya.get_by_label("Name", exact=True).fill("Lower Minster")
    button(priya, "Save").click()
    expect(stage(priya).get_by_role("heading", name="Lower Minster")).to_be_visible()
    look("world", phone=priya)

    button(stage(gm), "Start Zero Commitment").click()
    agree(gm)
    expect(stage(tv)).to_contain_text("This world remembers")
    expect(stage(tv)).to_contain_text("Her lantern still burns")
    for page in (mara, tom):
        button(page, "Random character").click()
        expect(roll(page)).to_be_visible()
    look("second-game", gm=gm)
    roll(tom).click()
    expect(stage(tv)).to_contain_text("needing 1")

    menu(gm, "Settings")
    sheet(gm).get_by_role("link", name="ecap").first.click()
    look("recap", gm=gm)
    gm.get_by_role("link", name="Game 1").click()
    expect(gm.get_by_role("definition").filter(has_text="ladder")).to_be_visible()
    look("old-recap", gm=gm)


def test_in_the_demo_a_mage_casts_once_for_a_point_and_then_for_nothing(devices, server):
    links = server.demo("zero")
    gm, priya = live(devices.laptop(links.gm)), live(devices.phone(links.players[2]))
    button(gm, "Next: Vesna").click()
    priya.get_by_label("Spell", exact=True).select_option(label="Throw a spark (1 Power Point)")
    expect(gm.get_by_label("Spell", exact=True)).not_to_have_value("0")
    button(priya, "Roll").click()
    expect(stage(priya)).to_contain_text("casts Throw a spark with Mind")
    expect(stage(priya).get_by_label("Your character")).to_contain_text("3/4")
    expect(priya.get_by_label("Spell", exact=True)).to_contain_text("Throw a spark (free)")
    look("demo", phone=priya)
    menu(priya, "Character")
    cast, cross = button(priya, "Cast without a roll: Part"), button(priya, "Remove Part")
    cross.scroll_into_view_if_needed()
    assert cast.bounding_box()["y"] == cross.bounding_box()["y"]
    look("spells", phone=priya)


def test_the_dashboard_of_five_fits_a_small_laptop_with_a_twist_waiting(devices, server):
    gm = live(devices.laptop(server.demo("zero").gm))
    menu(gm, "Real dice")
    button(gm, "Next: Wren").click()
    roll_real(gm, 1, 1, 3)
    expect(button(gm, "Told aloud")).to_be_visible()
    button(gm, "Next: Vesna").click()
    expect(gm.get_by_label("Spell", exact=True)).to_be_visible()
    shot(gm, "zero-five-gm")
    hidden = "(all) => all.map((each) => each.scrollHeight - each.clientHeight)"
    assert gm.locator("#cast, #dock").evaluate_all(hidden) == [0, 0]
    # Only the scene's notes, which follow the twist, may need a scroll.
    gm.locator("#stage").evaluate("(stage) => stage.scrollTo(0, 0)")
    expect(gm.locator(".z-twist")).to_be_in_viewport(ratio=0.99)
