"""Remake the README's screenshots from the demos: `python -m tests.pictures`."""

from base64 import b64encode
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.support.devices import LAPTOP, Devices, button, journal, launch, live
from tests.support.server import CHECKOUT, Server

FOLDER = CHECKOUT / "docs" / "pictures"
WIDTH = 1280
# Glows and shadows would triple the size of a PNG.
FLAT = "body, .card, .dock { background-image: none !important; box-shadow: none !important }"
STYLE = """
body { margin: 0; width: max-content; display: flex; gap: 20px; padding: 4px }
img { height: 720px; border: 10px solid #3b3630; border-radius: 18px }
img + img { border-radius: 34px }
"""


def snap(page):
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    return page.screenshot(animations="disabled", style=FLAT)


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
    devices.close()


def screen(devices, link, size=(360, 720), **options):
    return live(devices.open(link, size, reduced_motion="reduce", bypass_csp=True, **options))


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


def payout(devices):
    links = devices.server.demo("guild")
    gm, tv = screen(devices, links.gm, LAPTOP), screen(devices, links.screen, LAPTOP)
    phone = screen(devices, links.players[0])
    button(gm, "Pay out").click()
    expect(button(gm, "Pay out")).to_be_hidden()
    tv.reload()
    phone.goto(f"{phone.url}payslips/")
    frame(devices, "payout", live(tv), live(phone))
    return links


def headquarters(devices, guild):
    tv = screen(devices, f"{guild.screen}headquarters/", LAPTOP)
    phone = screen(devices, devices.server.demo("job").players[0])
    frame(devices, "headquarters", tv, phone)


def fight(devices):
    links = devices.server.demo("job")
    phones = (screen(devices, link) for link in links.players)
    on_turn = next(page for page in phones if button(page, "End my turn").count())
    expect(button(on_turn, "See the map")).to_be_hidden()
    frame(devices, "fight", screen(devices, links.gm, LAPTOP), on_turn)


def main():
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=15_000)
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        devices = Devices(launch(playwright), server)
        ez(devices)
        fight(devices)
        headquarters(devices, payout(devices))


if __name__ == "__main__":
    main()
