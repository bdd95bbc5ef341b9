"""Remake the README's screenshots from the demos: `python -m tests.pictures`."""

from base64 import b64encode
from contextlib import closing
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, expect, sync_playwright

from tests.support.devices import LAPTOP, Devices, button, journal, launch, live
from tests.support.server import CHECKOUT, Server

FOLDER = CHECKOUT / "docs" / "pictures"
WIDTH = 1280
# Glows and shadows would triple the size of a PNG. Passing notices would cover the title.
FLAT = """
body, .card, .dock { background-image: none !important; box-shadow: none !important }
.map-notice, .alert { display: none !important }
.hq-picture { border-radius: 0 !important }
"""
# Each brings all the rooms that it rests on.
ROOMS = (
    *("training-4", "workshop-2", "stores-2", "barracks-2", "taproom-3"),
    *("infirmary-1", "vault-2", "stables-1", "study-3", "herald-1"),
)
STYLE = """
body { margin: 0; width: max-content; display: flex; gap: 20px; padding: 4px }
img { height: 720px; border: 10px solid #3b3630; border-radius: 18px }
img + img { border-radius: 34px }
"""


def snap(shown):
    """A whole page, or one element of it."""
    page = shown.page if isinstance(shown, Locator) else shown
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    page.evaluate("document.fonts.ready")
    return shown.screenshot(animations="disabled", style=FLAT)


def frame(devices, name, *pages):
    """Put the screens side by side, each in a bezel."""
    images = "".join(
        f'<img src="data:image/png;base64,{b64encode(snap(page)).decode()}">' for page in pages
    )
    canvas = devices.browser.new_page()
    canvas.set_content(f"<!doctype html><style>{STYLE}</style>{images}")
    canvas.evaluate(f"document.body.style.zoom = {WIDTH} / document.body.offsetWidth")
    canvas.locator("body").screenshot(path=FOLDER / f"{name}.png", omit_background=True)
    canvas.close()


def screen(devices, link, size=(390, 800), **options):
    return live(devices.open(link, size, reduced_motion="reduce", bypass_csp=True, **options))


def evening(devices):
    links = devices.server.demo("job")
    gm, tv = screen(devices, links.gm, LAPTOP), screen(devices, links.screen, LAPTOP)
    _, _, wizard, fighter, *_ = (screen(devices, link) for link in links.players)
    expect(button(fighter, "End my turn")).to_be_visible()
    expect(button(wizard, "Shield")).to_be_visible()
    wizard.emulate_media(color_scheme="light")
    frame(devices, "evening", tv, fighter, wizard)
    fighter.locator("[data-pick]").first.click()
    expect(fighter.get_by_role("dialog", name="Choose how, and at whom")).to_be_visible()
    frame(devices, "fight", gm, fighter)


def ez(devices):
    links = devices.server.demo("ez")
    gm = screen(devices, links.gm, LAPTOP)
    mara, tom, priya, *_ = (screen(devices, link) for link in links.players)
    for page, choice in ((mara, "Help"), (priya, "Help"), (tom, "Hinder")):
        button(page, choice).click()
    for page in (gm, mara, tom):
        expect(journal(page).get_by_text("helps.")).to_have_count(2)
        expect(journal(page)).to_contain_text("Tom hinders")
    tom.emulate_media(color_scheme="light")
    frame(devices, "ez", gm, mara, tom)


def zero(devices):
    links = devices.server.demo("zero")
    mara, _, _, lou, _ = (screen(devices, link) for link in links.players)
    lou.emulate_media(color_scheme="light")
    frame(devices, "zero", screen(devices, links.screen, LAPTOP), mara, lou)


def guild(devices):
    links = devices.server.demo("guild")
    gm = screen(devices, links.gm, LAPTOP)
    # The building is cut out of this screen and enlarged.
    tv = screen(devices, links.screen, LAPTOP, device_scale_factor=2)
    phone = screen(devices, links.players[0])
    home = {page: page.url for page in (gm, tv, phone)}

    def go(page, path):
        page.goto(home[page] + path)
        return live(page)

    button(gm, "Pay out").click()
    expect(button(gm, "Pay out")).to_be_hidden()
    frame(devices, "payout", go(tv, ""), go(phone, "payslips/"))

    go(gm, "headquarters/").get_by_text("Correct what is built").click()
    form = gm.get_by_role("form", name="Mark it as built")
    for room in ROOMS:
        form.locator("select").select_option(room)
        form.get_by_label("Why").fill("For the picture")
        button(form, "Mark it as built").click()
        expect(form.locator(f"option[value={room}]")).to_have_count(0)
    tv.emulate_media(color_scheme="light")
    building = go(tv, "headquarters/").locator(".hq-picture")
    frame(devices, "headquarters", building, go(phone, "spend/"))


def main():
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=15_000)
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for take in (evening, ez, zero, guild):
            with closing(Devices(browser, server)) as devices:
                take(devices)


if __name__ == "__main__":
    main()
