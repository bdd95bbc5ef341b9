"""What has gone wrong in other table tools."""

import pytest
from playwright.sync_api import expect

from tests.support.devices import button, journal, live, menu
from tests.support.phone import Phone


@pytest.fixture
def links(server):
    return server.demo("ez")


@pytest.fixture
def gm(server, links):
    with Phone(server, links.gm) as phone:
        yield phone


def roll(gm, goal=None, face=6):
    if goal:
        assert gm.tap("ez.open", actor=3, goal=goal) is None
    assert gm.tap("ez.roll", faces=[face], **gm.command("ez.roll")) is None


def tokens(page, number):
    return page.locator("#dock").get_by_role("img", name=f"{number} token")


def stallable(page):
    """Put a switch in the page's socket that loses every frame while leaving it open."""
    wire = {"stalled": False}

    def route(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: wire["stalled"] or server.send(message))
        server.on_message(lambda message: wire["stalled"] or socket.send(message))

    page.route_web_socket("**/ws/**", route)
    page.reload()
    live(page)
    return wire


def test_cleared_cookies_lead_back_to_the_same_seat_and_tokens(devices, links, gm):
    mara = live(devices.phone(links.players[0]))
    for goal in ("One", "Two"):
        button(mara, "Help").click()
        assert gm.sees("Helping Mara")
        roll(gm)
        gm.tap("ez.open", actor=3, goal=goal)
        expect(mara.get_by_role("main")).to_contain_text(goal)
    mara.reload()
    expect(tokens(mara, 1)).to_be_visible()
    mara.context.clear_cookies()
    mara.goto(devices.url(links.join))
    mara.get_by_label("Your name").fill("Mara")
    button(mara, "Join").click()
    button(mara, "That’s me").click()
    assert gm.sees("asking for Mara")
    gm.tap("table.answer_claim", **gm.command("table.answer_claim"))
    expect(tokens(mara, 1)).to_be_visible()


def test_everyone_comes_back_after_a_restart_and_a_tap_made_meanwhile_lands(devices, server, links):
    phones = [live(devices.phone(link)) for link in links.players]
    for phone in phones:
        phone.evaluate("window.sameLoad = true")
    server.kill()
    expect(phones[0].get_by_text("Offline.")).to_be_visible()
    button(phones[0], "Help").dblclick()
    server.start()
    for phone in phones:
        expect(journal(phone).get_by_text("Mara helps.")).to_have_count(1)
        assert live(phone).evaluate("window.sameLoad")


def test_a_silent_dead_connection_is_noticed_and_missed_rolls_appear_once_in_order(
    devices, links, gm
):
    mara = devices.phone(links.players[0])
    wire = stallable(mara)
    wire["stalled"] = True
    roll(gm)
    for goal in ("First", "Second", "Third"):
        roll(gm, goal)
    expect(mara.get_by_text("Offline.")).to_be_visible()
    wire["stalled"] = False
    results = journal(mara).get_by_text("Failure. Fingers")
    expect(results).to_contain_text(["Third", "Second", "First"])
    expect(results).to_have_count(3)
    expect(mara.get_by_text("Offline.")).to_be_hidden()


def test_a_push_leaves_text_caret_panel_and_scroll_alone(devices, links, gm):
    page = live(devices.phone(links.gm))
    menu(page, "Seats")
    page.get_by_text("Change Gus’s seat").click()
    field = page.get_by_label("New name for Gus")
    field.fill("Half a name")
    field.press("ArrowLeft")
    state = """() => [document.activeElement.value, String(document.activeElement.selectionStart),
        Math.round(document.activeElement.getBoundingClientRect().top),
        String(document.querySelectorAll('[open]').length)]"""
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    before = page.evaluate(state)
    roll(gm)
    gm.tap("table.rename_seat", seat=2, name="Tara")
    expect(page.get_by_role("dialog")).to_contain_text("Tara")
    assert page.evaluate(state) == pytest.approx(before, abs=1)
    assert before[:2] == ["Half a name", "10"]
    assert before[2] > 0
    page.reload()
    expect(field).to_have_value("Half a name")


def test_a_finger_on_a_button_presses_what_it_chose(devices, links, gm):
    mara = live(devices.laptop(links.players[0]))
    button(mara, "Help").hover()
    mara.mouse.down()
    roll(gm)
    gm.tap("ez.open", actor=3)
    mara.mouse.up()
    expect(mara.get_by_role("alert").filter(has_text="Too late")).to_be_visible()
    expect(tokens(mara, 3)).to_be_visible()


def test_a_refused_form_keeps_its_text_and_an_accepted_one_clears(devices, links):
    page = live(devices.laptop(links.gm))
    menu(page, "Seats")
    field = page.get_by_label("Someone with no phone")
    field.fill("Mara")
    field.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("already at this table")
    expect(field).to_have_value("Mara")
    field.fill("Mara B")
    field.press("Enter")
    expect(field).to_have_value("")


def test_the_pause_covers_every_screen_until_someone_lifts_it(devices, links):
    mara, tv = live(devices.phone(links.players[0])), live(devices.tv(links.screen))
    button(mara, "Pause").click()
    expect(tv.get_by_role("dialog", name="Paused")).to_be_visible()
    mara.keyboard.press("Escape")
    button(mara, "Carry on").click()
    expect(tv.get_by_role("dialog", name="Paused")).to_be_hidden()


def test_somebody_who_is_typing_does_not_lift_a_pause(devices, links):
    gm, mara = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    gm.get_by_label("Message", exact=True).press_sequentially("And then")
    button(mara, "Pause").click()
    expect(gm.get_by_role("dialog", name="Paused")).to_be_visible()
    expect(button(gm, "Carry on")).not_to_be_focused()
    gm.keyboard.type(" the door opens\n")
    expect(gm.get_by_role("dialog", name="Paused")).to_be_visible()
    gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(mara.get_by_role("dialog", name="Paused")).to_be_hidden()


def test_two_tabs_on_one_seat_roll_once(devices, server):
    links = server.demo("zero")
    first = live(devices.phone(links.players[0]))
    second = first.context.new_page()
    second.goto(first.url)
    live(second).context.set_offline(True)
    for tab in (first, second):
        expect(tab.get_by_text("Offline.")).to_be_visible()
    for tab in (first, second):
        button(tab, "Roll").click()
    second.context.set_offline(False)
    for tab in (first, second):
        expect(button(live(tab), "Roll")).not_to_contain_class("waiting")
        expect(journal(tab).locator(".entry:has(.dice)", has_text="Wren")).to_have_count(1)
