"""Light screens, zoom, keyboards, screen readers, motion and sound."""

import pytest
from playwright.sync_api import expect

from tests.support.devices import (
    button,
    check_accessible,
    check_words_whole,
    journal,
    live,
    loaded,
    menu,
)
from tests.support.phone import Phone

# A laptop's window at 200%.
ZOOMED = (640, 360)
SPIES = """
window.heard = { notes: 0, buzzes: 0, flights: 0, spoken: [] };
navigator.vibrate = () => heard.buzzes++;
OscillatorNode.prototype.start = () => heard.notes++;
OscillatorNode.prototype.stop = () => {};
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) for (const node of addedNodes) {
    if (node.matches?.(".flying")) heard.flights++;
    const loud = target.closest?.("[role=log], [role=status], [role=alert], [aria-live]");
    if (loud || node.querySelector?.("[role=alert]")) heard.spoken.push(node.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""


def spied_on(page):
    live(page).evaluate(SPIES)
    return page


def result(page):
    return page.get_by_role("region", name="Latest result")


def tab_to(page, control):
    for _ in range(25):
        if control.evaluate("(each) => each === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("Tab did not get there")


def press(page, control, key="Enter"):
    tab_to(page, control)
    page.keyboard.press(key)


def test_the_plain_pages_are_accessible_in_the_light(devices, server):
    links = server.demo("ez")
    page = devices.phone(links.join, scheme="light")
    page.get_by_label("Your name").fill("Mara")
    button(page, "Join").click()
    expect(button(page, "That’s me")).to_be_visible()
    check_accessible(page)
    button(page, "That’s me").click()
    expect(page.get_by_role("heading", name="Asking")).to_be_visible()
    check_accessible(page)
    for path in ("/", "/no/such/page/", "/help/ez/", server.host_link):
        page.goto(devices.url(path))
        check_accessible(page)


@pytest.mark.parametrize(
    ("game", "panels"),
    [
        ("ez", ("Seats", "Settings", "More")),
        ("zero", ("Stories", "Invite", "Dice", "Notes", "Scenes", "More")),
    ],
)
def test_a_game_and_its_panels_are_accessible_in_the_light(devices, server, game, panels):
    gm = live(devices.phone(server.demo(game).gm, scheme="light"))
    check_accessible(gm)
    for panel in panels:
        button(gm, panel).click() if panel == "More" else menu(gm, panel)
        check_accessible(gm)
        gm.locator("dialog[open] details").evaluate_all(
            "(all) => all.forEach((e) => (e.open = true))"
        )
        check_words_whole(loaded(gm))
        gm.keyboard.press("Escape")


def test_a_round_of_ez_by_keyboard_at_double_size(devices, server):
    gm = live(devices.open(server.demo("ez").gm, ZOOMED))
    dock = gm.locator("#dock")
    press(gm, gm.get_by_role("link", name="Skip to your actions"))
    press(gm, button(dock, "Roll"))
    expect(result(gm)).to_be_in_viewport(ratio=0.9)
    expect(gm.locator("#dock:focus-within")).to_be_attached()
    press(gm, button(dock, "Challenge Fingers"))
    expect(gm.get_by_role("region", name="Challenge")).to_be_in_viewport()
    expect(gm.locator("#dock:focus-within")).to_be_attached()


def test_a_round_of_zero_by_keyboard_at_double_size(devices, server):
    mara = live(devices.open(server.demo("zero").players[0], ZOOMED))
    press(mara, mara.get_by_role("link", name="Skip to your actions"))
    press(mara, mara.get_by_label("Burglar +1"), "Space")
    press(mara, button(mara, "Roll 4 dice"))
    expect(result(mara)).to_contain_text("Wren Halfmoon")
    expect(result(mara)).to_be_in_viewport(ratio=0.9)
    expect(mara.locator("#dock:focus-within")).to_be_attached()


def test_a_result_is_spoken_once_and_sound_and_motion_are_each_devices_choice(devices, server):
    links = server.demo("ez")
    gm = live(devices.laptop(links.gm))
    quiet = spied_on(devices.phone(links.players[1], reduced_motion="reduce"))
    loud = spied_on(devices.phone(links.players[2]))
    menu(loud, "Settings")
    for choice in ("Sound", "Vibration", "Close"):
        button(loud, choice).click()
    button(quiet, "Help").click()
    expect(journal(gm)).to_contain_text("Tom helps")
    button(gm, "Roll").click()
    for page in (quiet, loud):
        expect(result(page)).to_be_visible()
    verdict = result(quiet).get_by_role("heading").inner_text()
    hushed, played = quiet.evaluate("heard"), loud.evaluate("heard")
    assert sum(verdict in each for each in hushed.pop("spoken")) == 1
    assert hushed == {"notes": 0, "buzzes": 0, "flights": 0}
    assert played["buzzes"] == 1
    assert played["notes"] > 0
    assert played["flights"] > 0
    expect(result(quiet).locator(".die")).to_have_css("animation-name", "none")
    expect(result(loud).locator(".die")).to_have_css("animation-name", "tumble")


@pytest.mark.parametrize("where", [".menu", ".whole-menu"])
def test_a_menu_item_keeps_the_focus_as_others_come_and_go(devices, server, where):
    links = server.demo("ez")
    page = live((devices.laptop if where == ".menu" else devices.phone)(links.players[0]))
    if where == ".whole-menu":
        button(page, "More").click()
    items, dice = page.locator(f"{where} > *"), button(page.locator(where), "Real dice")
    dice.focus()
    before = items.count()
    with Phone(server, links.gm) as gm:
        gm.tap("table.hand_over", seat=2)
    expect(items).not_to_have_count(before)
    expect(dice).to_be_focused()
    check_accessible(page)
