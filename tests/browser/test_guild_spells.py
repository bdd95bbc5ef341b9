from playwright.sync_api import expect

from tests.browser.test_guild_downtime import SCENE, card, follow
from tests.support.devices import button, check_accessible, journal, live, shot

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


def test_a_wizard_changes_spells_buys_levels_and_prints_them(STAGE):
    follow(mara, "Spells and choices")
