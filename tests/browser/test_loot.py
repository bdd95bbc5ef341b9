import json

from playwright.sync_api import expect

from tests.browser.test_job_evenings import look, sheet, shut
from tests.support.devices import button, journal, live

SET_OUT = """
import json
from guild import demo as guild_demo
from guild.job import demo as job_demo
from games.table.screens.links import every_link

table = job_demo.set_out()
last = guild_demo.party(table)[-1]
for name in ("2 healing potions", "wand of magic missiles", "scroll of fireball", "250 gp"):
    table.tap(guild_demo.gm(table), "job.find", character=last.number, name=name)
own = f"/s/{table.snapshot.table.keys[last.seat]}"
print(json.dumps(every_link(table.snapshot) | {"name": last.name, "own": own}))
"""


def test_loot_is_handed_out_worn_and_attuned(devices, server):
    links = json.loads(server.run_python(SET_OUT))
    gm, phone = live(devices.laptop(links["gm"])), live(devices.phone(links["own"]))
    loot = sheet(gm, "Loot")
    what = loot.get_by_label("What")
    what.focus()
    suggestion = 'datalist option[value="Flame Tongue"]'
    expect(loot.locator(suggestion)).to_be_attached()
    loot.get_by_role("radio", name=links["name"]).check()
    what.fill("belt of giant strength")
    what.press("Enter")
    expect(gm.get_by_text("Belt of Hill Giant Strength, ")).to_be_visible()
    expect(what).to_have_value("belt of giant strength")
    look("loot", laptop=gm)
    for typed, name in (("+1 platemail", "Plate armour +1"), ("cloak of protecton", "Cloak of")):
        what.fill(typed)
        what.press("Enter")
        expect(journal(gm)).to_contain_text(f"{links['name']} picks up: {name}")
        expect(what).to_have_value("")
    expect(loot.locator(suggestion)).to_be_attached()
    shut(gm)

    pack = sheet(phone, "Pack")
    worn = pack.get_by_role("region", name="Worn and wielded")
    plate = worn.get_by_role("listitem").filter(has_text="Plate armour +1")
    expect(plate).to_contain_text("Disadvantage on Stealth")
    button(plate, "Wear").click()
    expect(button(plate, "Take off")).to_be_visible()
    before = int(worn.get_by_text("Armour class").first.inner_text().split()[-1])
    assert before >= 19
    told = worn.get_by_role("listitem").filter(has_text="Use it from your list of actions")
    expect(told).to_contain_text(["Wand of Magic Missiles", "Scroll of Fireball"])
    look("worn", phone=phone)
    cloak = worn.get_by_role("listitem").filter(has_text="Cloak of Protection")
    button(cloak, "Wear").click()
    button(cloak, "Attune").click()
    expect(worn).to_contain_text(f"Armour class {before + 1} · 1 of 3 attuned")
    cloak.get_by_text("What it does").click()
    expect(cloak.get_by_text("It adds 1 to your")).to_be_visible()
    look("attuned", phone=phone)
    pack.get_by_text("Pick something up").click()
    pack.get_by_label("What", exact=True).focus()
    expect(pack.locator(suggestion)).to_be_attached()
    look("find", phone=phone)
