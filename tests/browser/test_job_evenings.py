import json
import re

from playwright.sync_api import expect

from tests.support.devices import button, check_accessible, journal, live, loaded, menu, shot

# The draft is random, so the GM gives everyone the same hit points and one spell slot.
SET_OUT = """
import json
from guild import demo as guild_demo
from guild.job import demo as job_demo
from games.table.screens.links import every_link

table = job_demo.set_out(("Sam", "Mara", "Tom", "Priya"))
gm, party = guild_demo.gm(table), guild_demo.party(table)
for each in party:
    table.tap(gm, "job.override", character=each.number, key="max_hp", value=20)
    table.tap(gm, "job.override", character=each.number, key="slots:9", value=1)
table.tap(gm, "job.heal", everyone=True, amount=20)
keys = table.snapshot.table.keys
lucky = party[-1].sheet.race.name == "Halfling"
party = [(each.name, f"/s/{keys[each.seat]}") for each in party]
print(json.dumps(every_link(table.snapshot) | {"party": party, "victim_is_lucky": lucky}))
"""


def look(name, **pages):
    for device, page in pages.items():
        shot(page, f"job-{name}-{device}")
        check_accessible(page)


def sheet(page, opener):
    button(page.locator("#dock") if opener in TABS else page, opener).click()
    return loaded(page).locator("dialog[open]")


LINES = """element => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getClientRects().length;
}"""
TABS = ("Check", "Health", "Pack", "Tokens", "Sheet")


def shut(page):
    page.keyboard.press("Escape")


def enter(page, *faces):
    for face in faces:
        pad = page.get_by_role("dialog", name="Real dice")
        pad.get_by_role("button", name=str(face), exact=True).click()


def tick(gm, name):
    gm.get_by_role("main").get_by_role("checkbox", name=name, exact=True).check()


def fits(page):
    return page.get_by_role("main").evaluate("main => main.scrollHeight <= main.clientHeight")


def pages_of(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_two_evenings_with_a_restart_between_through_to_the_payout(devices, server):
    links = json.loads(server.run_python(SET_OUT))
    gm, tv = live(devices.laptop(links["gm"])), live(devices.tv(links["screen"]))
    archer, finder, victim = (name for name, _ in links["party"])
    one, two, three = (
        live(devices.phone(link, scheme=scheme))
        for (_, link), scheme in zip(links["party"], ("dark", "light", "dark"), strict=True)
    )

    first_evening(gm, tv, one, two, three, finder, victim)
    about = sheet(gm, "The job")
    about.get_by_label("Where we left off").fill("At the belfry door.")
    button(about, "End evening 1").click()
    screens = (gm, tv, one, two, three)
    for page in screens:
        expect(page.get_by_role("main")).to_contain_text("At the belfry door.")
    look("interval", tv=tv)
    left = [page.get_by_role("main").inner_text() for page in screens]

    server.restart()
    one.reload()
    assert [live(page).get_by_role("main").inner_text() for page in screens] == left
    button(gm, "Begin evening 2").click()
    second_evening(gm, tv, one, three, archer, victim, links["victim_is_lucky"])

    button(sheet(gm, "Reinforce or finish"), "Return for the debriefing").click()
    expect(gm.get_by_role("main")).to_contain_text("250 gold")
    button(gm, "Pay out").click()
    expect(journal(two)).to_contain_text("Paid")
    gm.goto(gm.url + "ledger/")
    expect(gm.get_by_role("main")).to_contain_text("A ferry")


def first_evening(gm, tv, one, two, three, finder, victim):
    ask = sheet(gm, "Call for a roll")
    button(ask, "DC 15").click()
    ask.get_by_label("DEX", exact=True).check()
    look("call", gm=gm)
    button(ask, "Medicine").click()
    button(one, "Roll Dexterity (Medicine)").click()
    expect(tv.get_by_role("main")).to_contain_text("against DC 15")
    look("called", phone=two)
    assert fits(gm)
    button(gm, "Roll for the rest").click()
    expect(journal(three)).to_contain_text("of 3 pass")
    button(gm, "Move on").click()

    checks = sheet(two, "Check")
    look("checks", phone=two)
    button(checks, "Stealth").click()
    expect(journal(gm)).to_contain_text("Dexterity (Stealth) check")

    menu(one, "Real dice")
    button(one.get_by_role("group", name="Ammunition and flasks"), "Arrows").click()
    enter(one, 2)
    expect(one.locator("#dock")).to_contain_text("Down to d10")
    button(one, "All spells and actions").click()
    button(loaded(one).locator("dialog[open]"), "Another spell").click()
    one.get_by_role("radio", name="Level 9").check()
    button(one, "Cast Another spell").click()
    enter(one, 1)
    expect(one.get_by_role("region", name="Magic").get_by_role("img", name="d10")).to_be_visible()
    menu(one, "Real dice")

    pack = sheet(two, "Pack")
    pack.get_by_text("Pick something up").click()
    pack.get_by_label("What").fill("Silver censer")
    pack.get_by_label("Gold each").first.fill("250")
    button(pack, "Add to the pack").click()
    pack.get_by_role("radio", name="Silver censer").check()
    look("pack", phone=two)
    button(pack, f"Give to {victim}").click()
    expect(tv.get_by_role("main")).to_contain_text("250 gold recovered")
    shut(two)

    purse = sheet(two, "Tokens")
    purse.get_by_label("Spend on anything else").fill("A ferry")
    purse.get_by_label("Amount").fill("4")
    button(purse, "Pay that much gold").click()
    expect(journal(gm)).to_contain_text(f"{finder} pays 1 token: A ferry")
    look("tokens", phone=two)
    shut(two)

    tick(gm, "Everyone")
    button(gm, "Stress +8").click()
    expect(three.get_by_role("main")).to_contain_text("8/40")


def second_evening(gm, tv, one, three, archer, victim, is_lucky):
    foes = sheet(gm, "Foes")
    foes.get_by_text("A foe with no stat block").click()
    foes.get_by_label("Its name").fill("The Ringer")
    button(foes, "Add").click()
    expect(foes).to_contain_text("The Ringer")
    shut(gm)
    button(gm, "Start a fight").click()
    expect(one.get_by_role("main")).to_contain_text("Round 1")
    button(one, "All spells and actions").click()
    button(loaded(one).locator("dialog[open]"), "Shortbow").click()
    button(one.locator(".aiming"), "The Ringer").click()
    expect(journal(tv)).to_contain_text(f"{archer} attacks The Ringer: Shortbow")

    # A half-orc shrugs off the second of these.
    for amount in (19, 1, 2):
        pad = sheet(gm, "Harm or heal")
        expect(pad.get_by_role("checkbox", name=victim, exact=True)).not_to_be_checked()
        pad.get_by_role("checkbox", name=victim, exact=True).check()
        pad.get_by_label("Amount").fill(str(amount))
        gm.keyboard.press("Enter")
        expect(journal(gm)).to_contain_text(f"takes {amount} damage")
        expect(pad).to_have_count(0)
    expect(button(three, "Roll a death save")).to_be_visible()
    look("fight", gm=gm, phone=three, tv=tv)
    assert fits(gm)
    assert fits(tv)

    health = sheet(one, "Health")
    health.get_by_text("Conditions and exhaustion").click()
    button(health, "Prone").click()
    expect(tv.get_by_role("region", name="At the table")).to_contain_text("Prone")
    look("health", phone=one)
    for word in ("Damage", "Stress"):
        assert health.get_by_text(word, exact=True).last.evaluate(LINES) == 1
    shut(one)
    menu(three, "Real dice")
    button(three, "Roll a death save").click()
    enter(three, 1)
    # A halfling rolls a 1 again.
    if is_lucky:
        expect(three.get_by_role("dialog", name="Real dice")).to_contain_text("luck")
        enter(three, 1)
    expect(journal(three)).to_contain_text("death save: 1")
    if button(three, "Roll a death save").is_visible():
        button(three, "Roll a death save").click()
        enter(three, 2)
    three.get_by_label("Last words").fill("Mind the rope.")
    button(three, "Say them").click()
    expect(journal(tv)).to_contain_text("Mind the rope.")
    look("dead", phone=three)

    button(gm, "End the fight").click()
    rest = sheet(gm, "Rest")
    expect(rest).to_contain_text("burnout die up to d12")
    look("rest", gm=gm)
    button(rest, "Short rest").click()
    expect(one.get_by_role("region", name="Magic").get_by_role("img", name="d12")).to_be_visible()
    expect(one.get_by_role("main")).to_contain_text("8/40")

    own = sheet(one, "Sheet")
    own.get_by_label("Notes").fill("Spells, features and clues. " * 140)
    look("sheet", phone=one)
    own.get_by_role("link", name="Print the sheet").click()
    expect(one.get_by_role("main")).to_contain_text("features and clues")
    one.get_by_text("Set a number by hand").click()
    one.get_by_label("Value", exact=True).fill("23")
    one.keyboard.press("Enter")
    expect(one.get_by_role("main")).to_contain_text("Set by hand: Armour class 23")
    look("printed", phone=one)
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "10mm")
    assert [pages_of(one.pdf(format=size, margin=margin)) for size in ("A4", "Letter")] == [1, 1]
