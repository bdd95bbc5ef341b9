"""A GM runs the monsters, within the tap budgets and without scrolling."""

import json

from playwright.sync_api import expect

from tests.browser.test_job_evenings import fits, look, sheet, shut
from tests.support.devices import PHONE, button, journal, live, loaded

SET_OUT = """
import json
from guild import demo as guild_demo
from guild.job import demo as job_demo
from games.table.screens.links import every_link

table = job_demo.set_out()
gm, party = guild_demo.gm(table), guild_demo.party(table)
for each in party:
    table.tap(gm, "job.override", character=each.number, key="max_hp", value=200)
table.tap(gm, "job.heal", everyone=True, amount=200)
table.tap(gm, "job.add_foes", monster="monster:adult-red-dragon", bonus=20, faces=[20])
print(json.dumps(every_link(table.snapshot) | {"names": [each.name for each in party]}))
"""
CUT = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(e => e.innerText)"


def aim(gm, picker, option, target):
    button(picker, option).click()
    button(gm.get_by_role("dialog", name="Choose how, and at whom"), target).click()


def add_goblins(gm):
    foes = sheet(gm, "Foes")
    expect(foes.get_by_label("Find a monster")).to_be_focused()
    gm.keyboard.type("gob")
    button(foes, "4 of them").click()
    expect(button(foes, "Add Goblin")).to_contain_text("CR 1/4")
    look("add-foes", gm=gm)
    button(foes, "Add Goblin").click()
    expect(journal(gm)).to_contain_text("Enter Goblin 1, Goblin 2, Goblin 3 and Goblin 4")
    expect(foes.get_by_label("Find a monster")).to_have_value("gob")
    shut(gm)


def test_a_gm_runs_a_dragon_and_goblins(devices, server):
    links = json.loads(server.run_python(SET_OUT))
    gm, tv = live(devices.laptop(links["gm"])), live(devices.tv(links["screen"]))
    first, second, *_ = links["names"]
    main, order = gm.get_by_role("main"), gm.get_by_role("list", name="Initiative")
    add_goblins(gm)
    assert fits(gm)
    button(gm, "Start a fight").click()
    expect(main).to_contain_text("Adult Red Dragon’s turn")
    expect(main).to_contain_text("Huge dragon")
    look("dragon", gm=gm)
    assert fits(gm)
    assert not order.locator("b").evaluate_all(CUT)

    aim(gm, main, "Multiattack Bite", first)
    expect(tv.get_by_role("list", name="Who hit whom")).to_contain_text(first)
    working = gm.get_by_role("region", name="The working")
    working.get_by_role("radio").first.check()
    look("ruling", gm=gm, tv=tv)
    button(working, "Miss").click()
    expect(journal(gm)).to_contain_text(f"The GM rules for {first}: a miss")

    # The shortcut works even with a tick box focused.
    working.get_by_role("radio").first.check()
    gm.keyboard.press("n")
    expect(main).not_to_contain_text("Adult Red Dragon’s turn")
    button(main, "Adult Red Dragon can take a legendary action").click()
    dragon = loaded(gm).get_by_role("dialog", name="Adult Red Dragon")
    look("legendary", gm=gm)
    aim(gm, dragon, "Tail", second)
    expect(main).to_contain_text("2 left")

    goblin = sheet(gm, "More for Goblin 2")
    goblin.get_by_text("Conditions", exact=True).click()
    button(goblin, "Prone").click()
    goblin.get_by_label("Amount").fill("4")
    gm.keyboard.press("Enter")
    expect(button(order, "More for Goblin 2")).to_contain_text("3/7")
    expect(tv.get_by_role("list", name="Initiative")).to_contain_text("bloodied Prone")

    pad = sheet(gm, "Harm or heal")
    pad.get_by_label("Everyone in the party").check()
    look("pad", gm=gm)
    button(pad, "Stress +2").click()
    expect(order).to_contain_text("Stress 2")

    sheet(gm, f"More for {first}")
    look("character", gm=gm)
    shut(gm)
    gm.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    gm.emulate_media(color_scheme="light")
    look("gm-on-a-phone", phone=gm)
