"""Opening balances, corrections and a guild's own facilities, on a laptop, a phone and the TV."""

import json

from playwright.sync_api import expect

from tests.browser.test_guild_campaign import link, look, press, stage
from tests.support.devices import PHONE, agree, button, check_words_whole, journal, live, menu

DOWNTIME = """
import json
from guild import demo
from games.table.screens.links import every_link

table = demo.found()
for each in demo.guild_at(table).characters:
    table.tap(demo.gm(table), "guild.set_balance", account=f"purse:{each}", amount=10, why="Saved")
table.tap(demo.gm(table), "guild.set_balance", account="points", amount=9, why="Savings")
print(json.dumps(every_link(table.snapshot)))
"""

PAPER = """
import json
from games.table.actions.script import Script
from games.table.screens.links import every_link

table = Script("guild", "The Crooked Lantern", "Sam", "Mara", "Tom")
table.tap("Sam", "guild.catch_up")
odo = {"name": "Odo Tumblewell", "classes": {"1": {"name": "Rogue", "level": 6}}}
table.tap("Tom", "guild.copy_in", paper=odo, tokens=8)
table.tap("Tom", "hq.add_facility", name="The Long Library", points=6, look="library")
print(json.dumps(every_link(table.snapshot)))
"""


def test_the_chair_ticks_rooms_and_types_balances_while_a_character_arrives(devices):
    links = json.loads(devices.server.run_python(PAPER))
    gm, phone = live(devices.laptop(links["gm"])), live(devices.phone(links["players"][0]))
    link(phone, "Copy in a character").click()
    live(phone).get_by_label("Name", exact=True).fill("Wren")
    phone.get_by_label("Class", exact=True).fill("Fighter")
    phone.get_by_label("Tokens (RT)").fill("17")

    gm.get_by_text("Tick those already built.").click()
    for room in ("The Gauntlet", "The Long Library"):
        button(gm, room).click()
        expect(button(gm, room)).to_have_attribute("aria-pressed", "true")
    button(gm, "The Gauntlet").click()
    expect(button(gm, "The Gauntlet")).to_have_attribute("aria-pressed", "false")
    expect(button(gm, "Sparring Hall")).to_have_attribute("aria-pressed", "true")

    gm.locator("summary", has_text="Balances").click()
    form = gm.get_by_role("form", name="Opening balances")
    form.get_by_label("Unspent UP").fill("3")
    form.get_by_label("Odo Tumblewell").fill("1")
    press(phone, "Add to the guild")
    expect(form.get_by_label("Wren")).to_have_value("17")
    gm.keyboard.type("2")
    look("opening-balances", gm=gm)
    expect(button(gm, "Finish")).to_be_hidden()
    button(form, "Post the balances").click()
    expect(stage(gm)).to_contain_text("3 UP, and 29 RT in 2 purses")
    expect(form.get_by_label("Reputation")).to_have_attribute("placeholder", "14")
    gm.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look("opening", phone=gm)

    press(gm, "Finish")
    agree(gm)
    menu(phone, "Ledger")
    expect(stage(live(phone))).to_contain_text("Odo Tumblewell’s purse, from 8 to 12 RT")
    look("opening-statement", phone=phone)
    link(phone, "Charts").click()
    expect(stage(live(phone))).to_contain_text("from its paper campaign")
    look("opening-charts", phone=phone)
    link(phone, "Adventures").click()
    expect(stage(live(phone))).to_contain_text("29 RT among its characters")


def test_our_own_facility_is_built_and_sells_while_the_chair_corrects_the_buyers_purse(devices):
    links = json.loads(devices.server.run_python(DOWNTIME))
    gm, phone = live(devices.laptop(links["gm"])), live(devices.phone(links["players"][0]))

    menu(phone, "HQ")
    link(live(phone), "Add a facility of your own").click()
    live(phone).get_by_role("textbox", name="Name").fill("Bathhouse")
    phone.get_by_label("Cost in UP").fill("4")
    phone.get_by_label("What it gives").fill("Hot water, at last.")
    phone.locator(".chip", has_text="Garden").click()
    look("own-new", phone=phone)
    press(phone, "Add it to the plans")
    live(phone).get_by_text("Add something to buy").click()
    ware = phone.get_by_role("form", name="Something to buy")
    ware.get_by_label("Name").fill("Soap")
    ware.get_by_label("Price in RT").fill("3")
    ware.get_by_label("When it is bought").select_option("item")
    expect(ware.get_by_label("Amount")).to_be_hidden()
    look("own-editor", phone=phone)
    press(phone, "Put it on sale")
    expect(stage(phone)).to_contain_text("Soap · 3 RT")

    menu(gm, "HQ")
    button(live(gm), "Propose Bathhouse").click()
    expect(gm.locator("[data-room^=own][data-planned]")).to_have_count(1)
    button(gm, "Overrule, and build").click()
    agree(gm)
    expect(gm.locator("[data-room^=own]:not([data-planned])")).to_contain_text("Bathhouse")
    gm.get_by_text("Correct what is built").click()
    form = gm.get_by_role("form", name="Mark it as built")
    form.get_by_role("combobox").select_option("training-2")
    form.get_by_label("Why").fill("It was on the other sheet")
    look("correct-rooms", gm=gm)
    button(form, "Mark it as built").click()
    expect(gm.locator("[data-room=training-1]")).to_have_count(1)

    menu(phone, "Spend")
    link(live(phone), "Our own").click()
    buyer = live(phone).locator(".hq-purses [aria-current] .display").inner_text()
    menu(gm, "Ledger")
    link(live(gm), "Balances").click()
    link(live(gm), f"Correct {buyer}").click()
    live(gm).get_by_label("From 10 to").fill("12")
    gm.get_by_label("Why").fill("Miscounted")
    press(phone, "Buy")
    expect(stage(gm)).to_contain_text("is now 7 RT")
    look("correct-purse", gm=gm, phone=phone)
    check_words_whole(phone)
    button(gm, "Correct it").click()
    expect(gm.locator("#question")).to_contain_text("Make it 9 RT")
    agree(gm)
    expect(journal(gm)).to_contain_text("from 7 to 9 RT: Miscounted")
    expect(phone.locator(".hq-purses [aria-current] .tokens")).to_have_text("9")
