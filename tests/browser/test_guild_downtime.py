import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, shot
from tests.support.phone import Phone

HOMEBREW = Path(__file__).parents[1] / "guild" / "spreadsheets" / "samples" / "homebrew.csv"

SCENE = """
import json
from guild import demo
from games.table.screens.links import every_link
from guild.fifth_edition.model import Wound
from tests.guild.headquarters.hall import Hall

hall = Hall()
{}
print(json.dumps(every_link(hall.snapshot)))
"""
AFTER_A_JOB = """
hall.install("workshop-2", "stores-1", "infirmary-1", "memorial-1", "stables-1", "vault-1")
hall.quietly(
    demo.past_job, "The Toll Troll’s Audit", 5, ("Unpaid tolls", 420), "I kept the receipts.",
    client="The Bridge Commission", summary="Somebody has been skimming the goats.",
)
hall.quietly(demo.downtime)
hall.fund(30, 6)
hall.change(hall.mate, name="Wilhelmina Featherstonehaugh-Vex’ahlia")
hall.change(stress=22, afflictions={"Panic": "weak-dex"}, wounds={"wound": Wound(place="arm")})
"""


def look(name, **pages):
    for device, page in pages.items():
        shot(page, f"hq-{name}-{device}", full_page=True)
    check_accessible(next(iter(pages.values())))


def follow(page, *names):
    for name in names:
        link = page.get_by_role("link", name=name, exact=True).first
        with page.expect_navigation():
            link.click()
        live(page)


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def build(sam, mara, tv):
    follow(mara, "HQ")
    follow(sam, "HQ")
    button(mara, "Propose Sparring Hall").click()
    expect(tv.locator("[data-room=training-1][data-planned]")).to_be_visible()
    button(sam, "Object").click()
    expect(button(mara, "Build it")).to_be_disabled()
    look("proposal", phone=mara, laptop=sam, tv=tv)
    button(sam, "Agree").click()
    expect(card(mara, "Sparring Hall (Training Room I)")).to_contain_text("1 more must agree")
    button(sam, "Overrule, and build").click()
    agree(sam)
    label = mara.locator("[data-room=training-1]:not([data-planned]) text")
    expect(label).to_be_visible()
    mara.locator(".hq-closer summary").click()
    assert label.bounding_box()["height"] >= 12
    shot(mara, "hq-closer-phone")
    expect(tv.locator("[data-room=training-1]:not([data-planned])")).to_be_visible()


def spend(mara):
    follow(mara, "Spend")
    for level in (2, 3):
        button(mara, f"Train to level {level}").click()
    mara.get_by_label("The first +1").select_option("dex")
    look("training", phone=mara)
    button(mara, "Train to level 4").click()
    expect(card(mara, "Your actions")).to_contain_text("Dexterity rises to 14")
    button(mara, "Reverse").click()
    expect(button(mara, "Train to level 4")).to_be_enabled()

    follow(mara, "Stores")
    look("stores", phone=mara)
    follow(mara, "Weapons")
    expect(button(mara, "Longbow")).to_be_enabled()
    mara.get_by_role("searchbox").fill("dag")
    with mara.expect_navigation():
        mara.keyboard.press("Enter")
    expect(button(live(mara), "Longbow")).to_have_count(0)
    for total in ("0.17 RT", "0.34 RT"):
        button(mara, "Dagger").click()
        expect(button(mara, "Basket")).to_contain_text(total)
    look("search", phone=mara)
    button(mara, "Basket").click()
    look("basket", phone=mara)
    button(mara.get_by_role("dialog"), "Buy for 1 RT").click()
    expect(card(mara, "Your actions")).to_contain_text("Dagger ×2")

    follow(mara, "Flasks")
    button(card(mara, "A new Small flask"), "Basic healing").click()
    expect(card(mara, "Small flask of basic healing")).to_be_visible()
    look("flasks", phone=mara)

    follow(mara, "Care")
    look("care", phone=mara)
    mara.get_by_label("For the memorial").fill("She owed me a boot.")
    for action in ("Say a few words", "Unwind", "Have it healed"):
        button(mara, action).click()
        expect(button(mara, action)).to_have_count(0)
    expect(mara.locator(".hq-shopper")).to_contain_text("14/40")

    follow(mara, "Gifts")
    button(mara, "Give").click()
    expect(journal(mara)).to_contain_text("Brom gives Ash 1 RT")


def change_the_neighbourhood(sam):
    follow(sam, "Neighbourhood")
    classes = sam.get_by_role("form", name="Classes")
    classes.get_by_label("Weight of Monk").fill("5")
    classes.get_by_label("What happened?").fill("The monastery reopened.")
    button(classes, "Save").click()
    expect(card(sam, "Changes")).to_contain_text("Monk from 1 to 5")
    button(sam, "Add homebrew").click()
    sam.get_by_text("A class", exact=True).click()
    homebrew = sam.get_by_role("form", name="A class")
    homebrew.get_by_label("Name").fill("Witch")
    homebrew.get_by_label("Spell slots").select_option("full")
    look("homebrew", laptop=sam)
    button(homebrew, "Add the class").click()
    expect(card(sam, "Changes")).to_contain_text("Added Witch")

    sam.get_by_role("link", name="From a spreadsheet").click()
    sam.get_by_label("An .xlsx or CSV file").set_input_files(HOMEBREW)
    expect(sam.get_by_role("form", name="Preview")).to_contain_text("Señor Goblin")
    look("preview", laptop=sam)
    button(sam, "Add to the tables").click()
    expect(card(sam, "Changes")).to_contain_text("Added Otterfolk")
    look("neighbourhood", laptop=live(sam))


def edit_the_house_rules(sam):
    follow(sam, "House rules")
    for part, field, value, told in (
        ("Pay", "Wage at rating 2", "9", "challenge rating 2"),
        ("Facilities", "Cost in UP", "4", "4 UP"),
        ("Prices", "Level 2", "2", "Level prices: 2, 6"),
        ("Afflictions and injuries", "Name in row 19", "Smug", "Afflictions: 19"),
    ):
        follow(sam, part)
        sam.get_by_label(field).first.fill(value)
        sam.keyboard.press("Enter")
        expect(card(sam, "Changes")).to_contain_text(told)
        look(part.split()[0].lower(), laptop=sam)
    follow(sam, "Responsibilities", "Edit Treasurer")
    sam.get_by_label("Heavy").check()
    look("cards", laptop=sam)
    with sam.expect_navigation():
        button(sam, "Save the card").click()
    expect(card(live(sam), "Changes")).to_contain_text("Rewrote Treasurer")


def look_back(sam, mara):
    follow(mara, "HQ", "Disputes")
    follow(sam, "Disputes")
    mara.get_by_label("A question").fill("Does Brom keep the goose?")
    button(mara, "Raise the dispute").click()
    expect(button(sam, "Yes")).to_be_visible()
    look("dispute", phone=mara, laptop=sam)
    button(sam, "Yes").click()
    expect(mara.locator(".verdict")).to_have_text("Yes.")
    follow(mara, "Memorial")
    expect(mara.locator(".hq-stone")).to_contain_text("She owed me a boot.")
    look("memorial", phone=mara)

    follow(mara, "Ledger")
    mara.get_by_label("Whose").select_option(label="Brom")
    button(mara, "Show").click()
    expect(card(mara, "Statement").get_by_role("heading")).to_have_text("Brom")
    look("statement", phone=live(mara))
    with mara.expect_download() as download:
        mara.get_by_role("link", name="CSV").click()
    assert '"Brom trains to level 2"' in Path(download.value.path()).read_text(encoding="utf-8")
    follow(sam, "Ledger", "Charts")
    look("charts", laptop=sam)
    follow(sam, "Adventures")
    look("adventures", laptop=sam)
    sam.get_by_role("link", name="The chronicle").click()
    expect(sam.get_by_role("article")).to_contain_text("The Toll Troll’s Audit")
    look("chronicle", laptop=sam)


def test_a_whole_downtime(devices, server):
    links = json.loads(server.run_python(SCENE.format(AFTER_A_JOB)))
    sam = live(devices.laptop(links["gm"], scheme="light"))
    mara = live(devices.phone(links["players"][0]))
    tv = live(devices.tv(links["screen"] + "headquarters/"))
    build(sam, mara, tv)
    tv.close()
    spend(mara)
    change_the_neighbourhood(sam)
    edit_the_house_rules(sam)
    look_back(sam, mara)


def test_of_two_phones_spending_the_last_point_at_once_one_succeeds(server):
    scene = 'hall.fund(points=1); hall.agree_on("taproom-1"); hall.agree_on("stores-1")'
    links = json.loads(server.run_python(SCENE.format(scene)))
    with Phone(server, links["players"][0]) as mara, Phone(server, links["players"][1]) as tom:
        wishes = {mara: "taproom-1", tom: "stores-1"}
        sent = {phone: phone.send("hq.build", upgrade=key) for phone, key in wishes.items()}
        refusals = sorted(phone.answer(tap).get("refused", "") for phone, tap in sent.items())
    assert refusals == ["", "That takes 1 UP, and the Guild has 0."]
