import json

from playwright.sync_api import expect

from tests.browser.test_guild_downtime import SCENE, card, follow
from tests.support.devices import button, check_accessible, live, shot

A_WIZARD = """
from tests.guild.fifth_edition.cast import character
hall.change(**dict(character("Elf", "Wizard", 2, "Brom", int=15)))
hall.fund(30)
"""


def look(page, name):
    phone = page.viewport_size
    for device, size in (("laptop", {"width": 1280, "height": 720}), ("phone", phone)):
        page.set_viewport_size(size)
        shot(page, f"spells-{name}-{device}", full_page=True)
    check_accessible(page)


def test_a_wizard_changes_spells_buys_levels_and_prints_them(devices, server):
    links = json.loads(server.run_python(SCENE.format(A_WIZARD)))
    mara = live(devices.phone(links["players"][0]))
    mara.goto(mara.url + "character/?n=3")
    card(live(mara), "Spells").get_by_text("Magic Missile", exact=True).first.click()
    expect(card(mara, "Spells").get_by_text("120 ft").locator("visible=true")).to_have_count(1)
    look(mara, "character")

    follow(mara, "Spells and choices")
    look(mara, "choices")
    follow(mara, "Change Wizard spells prepared")
    mara.get_by_role("checkbox", name="Thunderwave").check()
    button(mara, "Save").click()
    expect(mara.get_by_text("choose at most 5. Untick 1.").first).to_be_visible()
    for name in ("Sleep", "Shield"):
        mara.get_by_role("checkbox", name=name).uncheck()
    mara.get_by_label("About Thunderwave").click()
    look(mara, "preparing")
    with mara.expect_navigation():
        button(mara, "Save").click()
    expect(card(live(mara), "Choices")).to_contain_text("4 of 5 prepared")

    follow(mara, "Back", "Spend")
    expect(card(mara, "Wizard 3")).to_contain_text("Level 2 spell slots: 2")
    look(mara, "level")
    button(mara, "Train to level 3").click()
    follow(mara, "Change Wizard spellbook")
    mara.get_by_role("checkbox", name="Hold Person").uncheck()
    mara.get_by_role("checkbox", name="Web").check()
    look(mara, "book")
    with mara.expect_navigation():
        button(mara, "Save").click()
    expect(card(live(mara), "New choices")).to_contain_text("Web")
    mara.get_by_text("Take a feat in place").click()
    mara.get_by_role("radio", name="Tea Break").check()
    expect(mara.get_by_label("The first +1")).to_be_hidden()
    look(mara, "feat")
    button(mara, "Train to level 4").click()
    expect(card(mara, "Your actions")).to_contain_text("Tea Break")

    mara.goto(mara.url.replace("spend/", "character/"))
    follow(live(mara), "Read or print descriptions")
    look(mara, "in-full")
    mara.emulate_media(media="print")
    expect(card(mara, "Spells").get_by_text("With a higher slot").first).to_be_visible()
    expect(card(mara, "Features").get_by_text("ten minutes brewing up")).to_be_visible()
    shot(mara, "spells-paper", full_page=True)
