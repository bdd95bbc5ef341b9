from playwright.sync_api import expect

from tests.support.devices import (
    agree,
    button,
    check_accessible,
    everything_on,
    journal,
    live,
    menu,
    shot,
)


def look(name, **pages):
    for device, page in pages.items():
        shot(page, f"ez-{name}-{device}")
        check_accessible(page)


def roll_real(gm, face):
    button(gm, "Roll").click()
    gm.get_by_role("dialog", name="Real dice").get_by_role("button", name=str(face)).click()


def test_a_whole_evening_from_the_code_to_the_recap(devices):
    gm = devices.laptop("/")
    look("home", gm=gm)
    button(gm, "EZ One-Shot").click()
    code = live(gm).locator("#welcome .code").inner_text()
    mara, tom, priya = (devices.join(f"/j/{code}", name) for name in ("Mara", "Tom", "Priya"))
    menu(gm, "Invite")
    tv = live(devices.tv(gm.get_by_role("link", name="shared screen").get_attribute("href")))
    look("invite", gm=gm)
    gm.keyboard.press("Escape")
    everyone = (gm, mara, tom, priya, tv)
    look("library", gm=gm)

    button(gm, "Heist").click()
    expect(tv.get_by_role("main")).to_contain_text("The Midnight Meridian")
    look("premise", gm=gm, phone=mara, tv=tv)
    button(gm, "Start the questions").click()
    mara.get_by_role("main").get_by_label("What name is on your ticket?").fill("Countess Lenz")
    mara.get_by_role("main").get_by_label("What was your job").fill("Forgery")
    expect(tv.get_by_role("main")).to_contain_text("Forgery")
    look("questions", gm=gm, phone=mara, tv=tv)
    button(mara, "I’m done").click()
    button(tom, "Skip for now").click()
    for page in (priya, tom, mara):
        button(page, "I’m done").click()
    expect(tom.get_by_role("main")).to_contain_text("suspect that Countess Lenz sank")
    button(tom, "I’m done").click()
    expect(gm.get_by_role("main")).to_contain_text("Over to Priya")
    button(gm, "Next player").click()

    expect(journal(tom)).to_contain_text("three tokens")
    assert "mail car" not in everything_on(tom) + tv.content()
    look("no-specialty", gm=gm, phone=tom)
    button(gm, "Add their specialties").click()
    gm.get_by_label("Tom’s specialty").press_sequentially("Safes, locks and getaway driving")
    look("specialties", gm=gm)
    gm.keyboard.press("Escape")
    expect(tv.get_by_role("region", name="At the table")).to_contain_text("getaway driving")
    button(gm, "Reveal the problem").click()
    expect(tv.get_by_role("main")).to_contain_text("mail car")

    button(gm, "Challenge Countess Lenz").click()
    expect(button(tom, "Help")).to_contain_text("67%")
    button(mara, "Help").click()
    button(tom, "Help").click()
    expect(tv.get_by_role("main")).to_contain_text("83%")
    look("challenge", gm=gm, phone=mara, tv=tv)
    menu(gm, "Real dice")
    roll_real(gm, 5)
    for page in everyone:
        expect(page.get_by_role("main")).to_contain_text("5 − 2 help = 3")
    expect(tom.locator("#dock").get_by_role("img", name="2 tokens")).to_be_visible()
    look("result", gm=gm, phone=mara, tv=tv)

    button(gm, "Challenge Tom").click()
    button(priya, "Hinder").click()
    button(priya, "Undo: Priya hinders").click()
    expect(journal(gm)).to_contain_text("Priya undid")
    roll_real(gm, 6)
    gm.get_by_label("The cost").fill("he loses his hat")
    button(gm, "Succeed at a cost").click()
    expect(priya.get_by_role("main")).to_contain_text("he loses his hat")

    button(gm, "Player against player").click()
    gm.get_by_role("group", name="One side").get_by_label("Tom", exact=True).check()
    gm.get_by_role("group", name="The other side").get_by_label("Priya", exact=True).check()
    look("call-vote", gm=gm)
    button(gm, "Call the vote").click()
    button(tom, "Vote for Tom").click()
    button(priya, "Vote for Priya").click()
    expect(journal(gm)).to_contain_text("Priya votes")
    look("vote", gm=gm, phone=tom, tv=tv)
    roll_real(gm, 2)
    expect(tv.get_by_role("main")).to_contain_text("Won by Priya")

    button(gm, "Finish").click()
    expect(button(gm, "End the story")).to_be_in_viewport(ratio=1)
    for _ in range(2):
        button(gm, "One more: Priya").click()
    expect(priya.locator("#dock").get_by_role("img", name="4 tokens")).to_be_visible()
    look("rulings", gm=gm)
    button(gm, "End the story").click()
    mara.get_by_role("link", name="Read the recap").click()
    expect(mara.get_by_role("main")).to_contain_text("Countess Lenz, played by Mara")
    look("recap", phone=mara)
    with mara.expect_download() as download:
        mara.get_by_role("link", name="Markdown").click()
    assert "**Success, at a cost.**" in download.value.path().read_text()

    button(gm, "Start EZ One-Shot").click()
    agree(gm)
    expect(tom.get_by_role("main")).to_contain_text("choosing tonight’s story")


def test_a_gm_with_one_phone_and_no_other_devices(devices):
    gm = devices.phone("/")
    button(gm, "EZ One-Shot").click()
    button(live(gm), "Add a player").click()
    for name in ("Bob 🐺", "Vex'ahlia", "Salt & Iron / #2?", "ليلى", "Gus"):
        gm.get_by_label("Someone with no phone").fill(name)
        gm.keyboard.press("Enter")
        expect(gm.get_by_label("Someone with no phone")).to_have_value("")
    gm.get_by_label("Someone with no phone").fill("Gus")
    gm.keyboard.press("Enter")
    expect(gm.locator("#toast", has_text="already at this table")).to_be_in_viewport(ratio=1)
    gm.keyboard.press("Escape")
    for step in ("Western", "Start the questions", "Deal tokens", "Challenge Bob"):
        button(gm, step).click()
    look("alone", gm=gm)
    for choice in ("For Gus: Help", "For Salt & Iron / #2?: Hinder"):
        button(gm, choice).click()
        expect(button(gm, choice)).to_have_attribute("aria-pressed", "true")
    button(gm, "For Salt & Iron / #2?: Hinder").click()
    expect(gm.get_by_role("region", name="Challenge")).to_contain_text("67%")
    menu(gm, "Real dice")
    gm.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    # A failure, whose costs make the page long enough to hide it.
    roll_real(gm, 6)
    expect(gm.get_by_role("region", name="Latest result")).to_be_in_viewport(ratio=1)
    look("alone-result", gm=gm)


def test_the_dashboard_fits_a_small_laptop_and_spends_for_anyone(devices, server):
    links = server.demo("ez")
    gm, tom = live(devices.laptop(links.gm)), live(devices.phone(links.players[1]))

    def hidden():
        return gm.get_by_role("main").evaluate("(each) => each.scrollHeight - each.clientHeight")

    gm.get_by_label("Spend for").select_option(label="Tom")
    button(gm, "For them: Help").click()
    expect(button(tom, "Help")).to_have_attribute("aria-pressed", "true")
    shot(gm, "ez-demo-gm")
    assert hidden() == 0
    menu(gm, "Real dice")
    roll_real(gm, 4)
    expect(gm.get_by_role("main")).to_contain_text("the GM takes")
    assert hidden() == 0
    button(gm, "Challenge Big Gustav").click()
    expect(button(gm, "Help")).to_be_visible()
    assert hidden() == 0


def test_a_failure_leaves_room_for_its_costs_and_every_specialty(devices, server):
    # What a browser's own bars leave of 1366×768.
    gm = live(devices.open(server.demo("ez").gm, (1366, 650)))
    button(gm, "For Tom: Help").click()
    menu(gm, "Real dice")
    roll_real(gm, 6)
    assert gm.get_by_label("The cost").bounding_box()["width"] >= 240
    shot(gm, "ez-failure-gm")
    expect(gm.get_by_role("region", name="Three costs")).to_be_in_viewport(ratio=1)
    expect(gm.get_by_role("main").get_by_text("Failure.")).to_be_in_viewport(ratio=1)
    specialty = gm.get_by_role("region", name="At the table").get_by_text("Safes and locks")
    assert specialty.evaluate("(each) => each.scrollWidth <= each.clientWidth")
    expect(specialty).to_be_in_viewport(ratio=1)


def test_a_premise_is_written_in_the_editor_and_reaches_a_table_that_is_already_open(devices):
    def found(page):
        button(page, "EZ One-Shot").click()
        return live(page)

    older = found(devices.laptop("/"))
    newer = older.context.new_page()
    newer.goto(devices.url("/"))
    button(found(newer), "Write your own").click()
    newer.wait_for_url("**/adventure/**")
    live(newer).get_by_label("Title", exact=True).press_sequentially("Moon Bakers")
    look("write", gm=newer)
    button(newer, "Run it").click()
    expect(newer.get_by_role("link", name="Edit the premise")).to_be_visible()
    expect(newer.get_by_role("heading", name="Moon Bakers")).to_be_visible()

    older.evaluate("dispatchEvent(new Event('focus'))")
    expect(button(older, "Saved by you")).to_contain_text("Moon Bakers")
    button(older, "Heist").click()
    button(older, "Edit the premise").click()
    older.wait_for_url("**/adventure/**")
    expect(older.get_by_text("The outside way").first).to_be_visible()
    live(older).get_by_label("Genre", exact=True).fill("Farce")
    button(older, "Run it").click()
    expect(older.get_by_role("link", name="Edit the premise")).to_be_visible()
    expect(older.get_by_role("main")).to_contain_text("Farce")


def test_an_answer_can_be_finished_after_its_turn_has_passed(devices):
    gm = devices.laptop("/")
    button(gm, "EZ One-Shot").click()
    code = live(gm).locator("#welcome .code").inner_text()
    mara, tom = (devices.join(f"/j/{code}", name) for name in ("Mara", "Tom"))
    for step in ("Heist", "Start the questions"):
        button(gm, step).click()

    def type_across(page, start, ending_the_turn, entry, rest):
        page.get_by_role("main").get_by_role("textbox").first.press_sequentially(start)
        ending_the_turn.click()
        expect(journal(page)).to_contain_text(entry)
        page.keyboard.type(rest)
        shot(page, f"ez-finishing-{rest}")

    type_across(gm, "Countess ", button(mara, "I’m done"), "over to Tom", "Unruh")
    expect(tom.get_by_role("region", name="At the table")).to_contain_text("Countess Unruh")
    gm.get_by_text("Your problem and notes").click()
    expect(gm.get_by_role("main").get_by_label("Central problem")).to_be_visible()
    expect(gm.get_by_role("heading", name="Mara’s answers")).to_be_hidden()

    type_across(tom, "Big ", button(gm, "Deal tokens"), "three tokens", "Gustav")
    expect(mara.get_by_role("region", name="At the table")).to_contain_text("Big Gustav")


def test_a_gm_on_a_phone_pays_a_cost_and_opens_a_suggested_challenge(devices, server):
    gm = live(devices.phone(server.demo("ez").gm))
    menu(gm, "Real dice")
    button(gm, "Cancel").click()
    button(gm, "Challenge Doctor Rao").click()
    roll_real(gm, 6)
    costs = gm.get_by_role("region", name="Three costs")
    expect(costs).to_contain_text("Would failing stall the story?")
    look("costs", phone=gm)
    button(costs, "Fails").click()
    expect(gm.get_by_role("region", name="Latest result")).to_contain_text("A setback.")
    gm.locator("summary", has_text="Challenges and clue").click()
    suggestion = gm.get_by_role("group", name="Part the guard from his key")
    suggestion.scroll_into_view_if_needed()
    look("suggestions", phone=gm)
    button(suggestion, "Louis the Lamb").click()
    expect(gm.get_by_role("region", name="Challenge")).to_contain_text("Part the guard")
