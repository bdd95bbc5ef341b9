from playwright.sync_api import expect

from tests.support.devices import button, check_accessible, journal, live, menu, shot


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
    assert "mail car" not in tom.content() + tv.content()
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

    menu(gm, "Rulings")
    look("rulings", gm=gm)
    button(gm, "End the story").click()
    mara.get_by_role("link", name="Read the recap").click()
    expect(mara.get_by_role("main")).to_contain_text("Countess Lenz, played by Mara")
    look("recap", phone=mara)
    with mara.expect_download() as download:
        mara.get_by_role("link", name="Markdown").click()
    assert "**Success, at a cost.**" in download.value.path().read_text()

    button(gm, "Start EZ One-Shot").click()
    expect(tom.get_by_role("main")).to_contain_text("choosing tonight’s story")
