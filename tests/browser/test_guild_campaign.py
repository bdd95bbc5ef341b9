import json
import re

from playwright.sync_api import expect

from tests.support.devices import (
    PHONE,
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
        shot(page, f"guild-{name}-{device}", full_page=device == "phone")
        check_accessible(page)


def stage(page):
    return page.get_by_role("main")


def fits(region):
    return region.evaluate("(region) => region.scrollHeight <= region.clientHeight")


def link(page, start):
    return page.get_by_role("link", name=re.compile("^" + start)).first


def press(page, start):
    """Press a button. On a phone, wait out the moment in which another counts as a double tap."""
    button(page, start).click()
    if page.viewport_size["width"] == PHONE[0]:
        page.wait_for_timeout(350)


def draft(pages, tv, picks):
    """Whoever's turn the shared screen shows takes the first card."""
    for _ in range(picks):
        name = tv.locator(".guild-turn h2").inner_text().removesuffix("’s pick")
        rookie = tv.locator(".guild-rookie-name b").first.inner_text()
        press(pages[name], f"Draft {rookie}")
        expect(journal(tv)).to_contain_text(f"{name} drafted {rookie}")
        expect(tv.locator(".guild-rookie-name", has_text=rookie)).to_have_count(0)


def brief(gm, players, title, phoneless=""):
    link(gm, "Brief the next job").click()
    live(gm).get_by_label("Title").fill(title)
    button(gm, "Post the job").click()
    agree(gm)
    for page in players:
        button(page, "Send ").click()
        expect(stage(page)).to_contain_text("You are sending")
    if phoneless:
        button(live(gm).locator(".guild-waiting", has_text=phoneless), "Send ").click()
    expect(stage(live(gm)).get_by_text("is choosing")).to_have_count(0)
    press(gm, "Deal Responsibilities")
    press(gm, "Give the advances")


def kill(gm, name):
    button(gm, f"More for {name}").click()
    gm.get_by_role("dialog").get_by_text("Take out of play").click()
    button(gm, f"{name} dies").click()
    expect(journal(gm)).to_contain_text(f"{name} dies")


def come_home(gm):
    expect(journal(gm)).to_contain_text("set out")
    menu(gm, "Reinforce or finish")
    button(gm, "Return for the debriefing").click()
    expect(button(gm, "Pay out")).to_be_visible()


def sent(page):
    return stage(page).locator(".guild-titled b").first.inner_text()


def total(page, name):
    return page.get_by_role("article", name=f"{name}’s payslip").locator(".guild-total")


def test_a_guild_from_session_zero_through_three_adventures_under_three_gms(devices):
    sam = devices.laptop("/")
    button(sam, "One Shot One Guild").click()
    code = live(sam).locator("#welcome .code").inner_text()
    mara, tom = (devices.join(f"/j/{code}", name) for name in ("Mara", "Tom"))
    menu(sam, "Invite")
    tv = live(devices.tv(sam.get_by_role("link", name="shared screen").get_attribute("href")))
    sam.keyboard.press("Escape")
    menu(sam, "Seats")
    sam.get_by_label("Someone with no phone").fill("Lou")
    button(sam, "Add seat").click()
    sam.keyboard.press("Escape")
    pages = {"Sam": sam, "Mara": mara, "Tom": tom, "Lou": sam}
    # Playwright waits for each card to stop moving. The next test watches the motion.
    for page in (sam, mara, tom, tv):
        page.emulate_media(reduced_motion="reduce")

    sam.get_by_label("What should the others call you?").fill("Sam")
    button(sam, "Save").click()
    expect(sam.get_by_label("What should the others call you?")).to_have_count(0)
    mara.get_by_label("The guild’s name").fill("The Crooked Lantern")
    button(mara, "Rename").click()
    button(tom, "2").click()
    expect(stage(tv)).to_contain_text("The Crooked Lantern 2 characters each")
    look("founding", gm=sam, tv=tv)
    button(tom, "Begin Session Zero").click()
    draft(pages, tv, 3)
    cards = tv.locator("#guild-pool").inner_text()
    draft(pages, tv, 1)
    press(sam, "Undo")
    expect(tv.locator("#guild-pool")).to_have_text(cards, use_inner_text=True)
    look("draft", gm=sam, phone=mara)
    draft(pages, tv, 5)

    mara.get_by_label("Name", exact=True).fill("Vex'ahlia of the Long Salt Road")
    button(mara, "Keep this name").click()
    expect(tv.locator("#cast")).to_contain_text("Vex'ahlia")
    link(mara, "Sheet of Vex").click()
    button(live(mara), "Story").click()
    mara.get_by_label("Alignment").select_option(index=1)
    mara.get_by_label("Personality").fill("Counts the spoons.")
    expect(stage(mara)).to_contain_text("Counts the spoons.")
    mara.keyboard.press("Escape")
    button(mara, "Gear").click()
    mara.locator(".slots input").first.check()
    button(mara, "Leave home").click()
    expect(mara.get_by_role("dialog")).to_contain_text("At home")
    look("gear", phone=mara)
    mara.keyboard.press("Escape")
    link(mara, "Table$").click()

    # The first job: Tom fails his Responsibility, and his objection is overruled.
    brief(sam, (live(mara), tom), "Rats in the Reliquary", "Lou")
    vex, slacker = sent(mara), sent(tom)
    button(sam, "Set out").click()
    come_home(sam)
    button(sam.get_by_role("article", name=f"{slacker}’s payslip"), "Failed").click()
    expect(stage(mara)).to_contain_text(f"{slacker}’s forfeit")
    expect(total(tv, slacker)).to_have_text("Total3 RT")
    button(tom, "Object").click()
    expect(stage(tv)).to_contain_text("Objection! Tom disputes")
    button(sam, "Overrule").click()
    previewed = total(mara, vex).text_content()
    button(sam, "Pay out").click()
    expect(stage(tv)).to_contain_text("The Guild earns 1 Upgrade Point")
    expect(total(mara, vex)).to_have_text(previewed)

    # The second, which Mara runs from her phone: a latecomer, a death, an heir and a replacement.
    button(sam, "Hand over to Mara").click()
    agree(sam)
    brief(mara, (sam, tom), "The Toll Troll’s Audit", "Lou")
    button(mara, "Set out").click()
    priya = pages["Priya"] = devices.phone(f"/j/{code}")
    priya.get_by_label("Your name").fill("Priya")
    button(priya, "Join").click()
    button(live(mara), "Let them in").click()
    link(live(priya), "Draft your rookies").click()
    press(live(priya), "Recruit rookies")
    for picks in (1, 2):
        press(priya, "Draft ")
        expect(journal(tv).get_by_text("Priya drafted")).to_have_count(picks)
    link(priya, "Back to the table").click()
    menu(mara, "Reinforce or finish")
    press(mara, "Send them in")
    expect(journal(live(priya))).to_contain_text("joins the party")
    kill(mara, slacker)
    come_home(mara)
    expect(stage(tom)).to_contain_text(f"{slacker}’s estate")
    button(mara, "Pay out").click()
    button(tom, "Replace the fallen").click()
    expect(stage(tv)).to_contain_text(f"in place of {slacker}")
    draft(pages, tv, 1)

    # Lou leaves. Tom takes up the third by himself, and nobody comes back.
    menu(mara, "Seats")
    mara.get_by_text("Change Lou’s seat").click()
    button(mara, "Remove Lou").click()
    agree(mara)
    expect(tv.locator(".guild-member")).to_have_count(4)
    mara.keyboard.press("Escape")
    brief(tom, (sam, mara, priya), "The Bell Under Mirewater")
    doomed = sent(mara), sent(sam), sent(priya)
    button(tom, "Set out").click()
    for name in doomed:
        kill(tom, name)
    come_home(tom)
    expect(stage(tv)).to_contain_text("The job failed.")
    expect(stage(tv).get_by_text("Died on duty")).to_have_count(3)
    button(tom, "Pay out").click()
    expect(stage(tv)).to_contain_text("The Guild earns nothing")
    button(sam, "Replace the fallen").click()
    expect(stage(tv)).to_contain_text("Mara’s pick")
    draft(pages, tv, 3)
    expect(link(sam, "Pick a ready-made job")).to_contain_text("your turn")


def test_a_payout_is_previewed_played_printed_and_corrected(devices):
    links = devices.server.demo("guild")
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    phone = live(devices.phone(links.players[0], scheme="light"))
    button(phone, "Object").click()
    expect(stage(tv)).to_contain_text("Objection!")
    look("debriefing", gm=gm, phone=phone, tv=tv)
    assert fits(stage(gm))
    button(gm, "Loot").click()
    gm.get_by_label("Worth in gold").fill("160")
    button(gm.get_by_role("dialog"), "Add").click()
    expect(stage(phone)).to_contain_text("800 gold")
    look("loot", gm=gm)
    gm.keyboard.press("Escape")

    button(gm, "Pay out").click()
    acts = tv.locator(".guild-act")
    expect(acts).to_have_count(5)
    tv.evaluate("document.getAnimations().forEach((a) => { a.pause(); a.currentTime = 7500; })")
    assert [act.is_visible() for act in acts.all()[:4]] == [False, True, False, False]
    look("paid", gm=gm, phone=phone, tv=tv)
    expect(acts.last).to_have_css("opacity", "1")

    link(gm, "Print or reopen").click()
    live(gm).get_by_text("correct this payout").click()
    look("payslips", gm=gm)
    button(gm, "Reopen the debriefing").click()
    press(live(gm), "Failure")
    expect(stage(phone)).to_contain_text("The Guild gives back 3 UP.")
    button(gm, "Pay out").click()
    expect(stage(tv)).to_contain_text("The Guild earns nothing")

    button(gm, "Replace the fallen").click()
    button(gm, "Draft").click()
    link(gm, "Run it myself").click()
    live(gm).get_by_label("Title").fill("Forty Geese and a Warrant")
    gm.get_by_label("What the guildmaster says").fill("The magistrate wants all forty, alive.")
    gm.get_by_text("Restrictions").click()
    gm.get_by_label("Druid").check()
    expect(stage(gm)).to_contain_text("no Druid")
    assert "Geese" not in everything_on(phone) + tv.content()
    look("writing", gm=gm)
    button(gm, "Post the job").click()
    agree(gm)
    button(phone, "Send ").click()
    expect(stage(phone)).to_contain_text("You are sending")
    for waiting in (3, 2):
        expect(live(gm).locator(".guild-waiting")).to_have_count(waiting)
        button(gm, "Send ").click()
    button(gm, "Deal Responsibilities").click()
    expect(stage(tv)).to_contain_text("Clashes with")
    look("briefing", gm=gm, phone=phone, tv=tv)
    phone.set_viewport_size({"width": 320, "height": 640})
    heights = [
        each.bounding_box()["height"] for each in (button(phone, "Volunteer"), link(phone, "Shop"))
    ]
    assert heights[0] == heights[1], "a word is broken in two"
    phone.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    button(gm, "Assign").click()
    look("responsibilities", gm=gm)
    menu(phone, "Rosters")
    look("roster", phone=live(phone))


SPENT = """
import json
from guild import demo
from games.table.screens.links import every_link

table = demo.make()
demo.downtime(table)
demo.build(table, "barracks-1")
demo.draft(table)
for each in demo.party(table)[:2]:
    fine = {"account": f"purse:{each.number}", "amount": 2, "why": "A fine"}
    table.tap(demo.gm(table), "guild.set_balance", **fine)
demo.as_gm(table, "reopen")
demo.as_gm(table, "amend", wage=2)
print(json.dumps(every_link(table.snapshot)))
"""


def test_a_write_off_is_told_before_it_is_paid_and_a_purse_is_set_by_hand(devices):
    links = json.loads(devices.server.run_python(SPENT))
    gm, tv = live(devices.laptop(links["gm"])), live(devices.tv(links["screen"]))
    phone = live(devices.phone(links["players"][0]))
    press(gm, "Failure")
    expect(stage(phone)).to_contain_text("It keeps its rooms")
    look("correction", gm=gm, phone=phone, tv=tv)
    button(gm, "Pay out the difference").click()
    expect(gm.locator("#question")).to_contain_text("written off")
    agree(gm)
    expect(stage(phone)).to_contain_text("Corrected.")
    look("corrected", gm=gm, tv=tv)

    menu(gm, "Ledger")
    menu(phone, "Ledger")
    live(gm).get_by_role("link", name="Correct a balance").click()
    live(gm).get_by_role("link", name="Correct Upgrade Points").click()
    live(gm).get_by_role("spinbutton").fill("40")
    gm.get_by_label("Why").press_sequentially("Won at dice")
    button(gm, "Correct it").click()
    expect(stage(live(phone))).to_contain_text("to 40 UP: Won at dice")
    look("by-hand", gm=gm, phone=phone)


def test_the_failed_stamp_never_widens_a_narrow_page(devices):
    phone = live(devices.open(devices.server.demo("guild").players[0], (320, 640)))
    overflow = """() => {
        const stamps = document.querySelectorAll(".failed .guild-stamp");
        for (const stamp of stamps) {
            stamp.style.animationName = "none";
            stamp.offsetWidth;
            stamp.style.animationName = "";
            stamp.getAnimations()[0].pause();
        }
        return [stamps.length, document.documentElement.scrollWidth - innerWidth];
    }"""
    assert phone.evaluate(overflow) == [1, 0]


CROWD = """
from guild import demo
from games.table.screens.links import every_link

names = [f"Maximiliana Featherstonehaugh {number}" for number in range(12)]
dealt = demo.Script("guild", "Dealt", *names)
dealt.tap(names[0], "guild.resize", size=1)
dealt.tap(names[0], "guild.deal")
print(every_link(dealt.snapshot)["screen"])
for steps in ((), (demo.depart, demo.come_home), (demo.depart, demo.come_home, demo.pay)):
    table = demo.Script("guild", "Briefed", *names)
    table.tap(names[0], "guild.resize", size=1)
    demo.draft(table)
    demo.brief(table, "The Bell Under Mirewater", 3, summary="Make it stop.")
    for step in steps:
        step(table)
    print(every_link(table.snapshot)["screen"])
"""


def test_twelve_members_fit_a_shared_screen_that_nobody_can_scroll(devices):
    screens = devices.server.run_python(CROWD).split()
    tv = devices.tv("/", reduced_motion="reduce")
    for screen, shown, number in zip(
        screens, ("rookie", "responsibility", "slip", "act"), (4, 11, 11, 12), strict=True
    ):
        tv.goto(devices.url(screen))
        expect(tv.locator(f".guild-{shown}")).to_have_count(number)
        assert fits(stage(tv)), shown
