"""A player looks things up in mid-job, and the GM writes a monster."""

import re

from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot


def top(page):
    return page.locator("dialog.look-up[open]").last


def look_things_up(phone):
    phone.get_by_label("Message", exact=True).fill("half a thought")
    menu(phone, "Look up")
    box = phone.get_by_label("Search the reference")
    expect(box).to_be_focused()
    box.fill("hold persn")
    expect(button(top(phone), "Hold Person")).to_be_visible()
    box.fill("hold")
    expect(button(top(phone), "Hold Monster")).to_be_visible()
    shot(phone, "reference-search")
    check_accessible(phone)
    button(top(phone), "Hold Person").click()
    expect(top(phone)).to_contain_text("Wisdom save or paralyzed")
    shot(phone, "reference-spell")
    button(top(phone), "paralyzed").click()
    expect(top(phone)).to_contain_text("cannot move or speak")
    check_accessible(phone)
    button(top(phone), "Close").click()
    expect(top(phone)).to_contain_text("Level 2 enchantment")
    button(top(phone), "Close").click()
    expect(box).to_have_value("hold")

    phone.context.set_offline(True)
    box.fill("gob")
    expect(top(phone)).to_contain_text("cannot reach Tableside")
    phone.context.set_offline(False)
    box.fill("")
    phone.get_by_label("Look in").select_option("Monsters")
    phone.get_by_label("Challenge rating").select_option("21")
    button(top(phone), "Lich").click()
    expect(top(phone)).to_contain_text("Legendary actions (3 a round)")
    shot(phone, "reference-monster")
    for _ in range(2):
        button(top(phone), "Close").click()
    expect(phone.get_by_label("Message", exact=True)).to_have_value("half a thought")


def write_a_monster(laptop):
    laptop.keyboard.press("/")
    laptop.get_by_label("Search the reference").fill("wolf")
    button(top(laptop), "Wolf").click()
    expect(top(laptop)).to_contain_text("DC 11 Strength save or prone")
    shot(laptop, "reference-laptop")
    laptop.get_by_role("link", name="Copy and change").click()
    name, preview = laptop.get_by_label("Name").first, laptop.locator("#preview")
    name.fill("Ash Wolf")
    damage = laptop.get_by_role("group", name="Damage").first
    button(damage, "Add").click()
    expect(damage.get_by_label("Type").last).to_be_focused()
    damage.get_by_label("Type").last.select_option("Fire")
    damage.get_by_label("Dice").last.fill("1d")
    button(laptop, "Save").click()
    expect(laptop.get_by_role("alert")).to_contain_text("Action 1 › Damage: Write a number or dice")
    shot(laptop, "homebrew-mistake")
    damage.get_by_label("Dice").last.fill("1d6")
    expect(preview).to_contain_text("2d4+2 piercing and 1d6 fire")

    laptop.context.set_offline(True)
    button(laptop, "Save").click()
    expect(laptop.locator("#link-state")).to_contain_text("cannot be reached")
    laptop.get_by_label("Hit points", exact=True).fill("20")
    laptop.context.set_offline(False)
    laptop.reload()
    expect(name).to_have_value("Ash Wolf")
    expect(preview).to_contain_text(re.compile(r"Hit points\s*20.*1d6 fire", re.DOTALL))
    shot(laptop, "homebrew-laptop", full_page=True)
    check_accessible(laptop)
    form = laptop.url
    button(laptop, "Save").click()
    expect(button(laptop, "Ash Wolf")).to_be_visible()
    laptop.goto(form)
    expect(name).to_have_value("Wolf")
    return form.partition("write/")[0]


def test_looking_up_and_writing(devices, server):
    links = server.demo("job")
    laptop, phone = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    look_things_up(phone)
    reference = write_a_monster(laptop)
    expect(journal(phone)).to_contain_text("wrote a monster of the guild’s own")

    laptop.set_viewport_size(phone.viewport_size)
    laptop.goto(f"{reference}write/?copy=spell:bless")
    shot(laptop, "homebrew-phone", full_page=True)
    laptop.goto(f"{reference}?kind=own")
    button(laptop, "Ash Wolf").click()
    laptop.get_by_role("link", name="Edit", exact=True).click()
    button(laptop, "Delete").click()
    agree(laptop)
    expect(laptop.locator("#reference-hits")).to_contain_text("none of its own yet")
