"""Panels load when opened, stay live while open, and lose nothing while closed or offline."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_faults import stallable
from tests.browser.test_typing_and_waiting import note_of, offline
from tests.support.devices import button, check_accessible, everything_on, journal, live, menu, shot
from tests.support.phone import Phone

TRAY_WAS_SHOWN = """addEventListener("DOMContentLoaded", () => {
  const tray = document.getElementById("tray");
  window.trayWasShown = !tray.hidden;
  new MutationObserver(() => (window.trayWasShown ||= !tray.hidden))
    .observe(tray, { attributes: true });
})"""


@pytest.fixture
def links(server):
    return server.demo("ez")


@pytest.fixture
def other(server, links):
    """The GM's second device."""
    with Phone(server, links.gm) as phone:
        yield phone


@pytest.fixture
def gm(devices, links):
    page = devices.laptop(links.gm)
    page.add_init_script(TRAY_WAS_SHOWN)
    page.reload()
    return live(page)


def close(page, panel):
    page.keyboard.press("Escape")
    expect(page.locator(f"#{panel}-body")).to_be_empty()


def test_a_panel_opens_by_keyboard_stays_live_and_is_emptied_when_closed(gm, other):
    seats, opener = gm.locator("#seats"), button(gm.locator(".menu"), "Seats")
    expect(gm.locator("#seats-body")).to_be_empty()
    with gm.expect_request("**/?panel=seats") as asked:
        opener.press("Enter")
    assert asked.value.headers["hx-request"] == "true"
    expect(seats).to_contain_text("Mara")
    expect(button(seats, "Close")).to_be_focused()
    gm.keyboard.press("Tab")
    expect(gm.get_by_label("Someone with no phone")).to_be_focused()
    other.tap("table.rename_seat", seat=2, name="Tara")
    expect(seats).to_contain_text("Tara")
    seats.get_by_text("Change Tom’s seat").click()
    check_accessible(gm)
    shot(gm, "panel-open")
    close(gm, "seats")
    expect(opener).to_be_focused()
    other.tap("table.rename_seat", seat=2, name="Zara")
    menu(gm, "Seats")
    expect(seats).to_contain_text("Zara")
    expect(gm.get_by_label("New name for Tom")).to_be_visible()


def test_the_check_for_secrets_sees_into_closed_panels(gm):
    assert "Add seat" not in gm.content()
    assert "Add seat" in everything_on(gm)


def test_a_fetch_fills_a_panel_before_the_socket_does(gm):
    wire = stallable(gm)
    wire["stalled"] = True
    menu(gm, "Seats")
    gm.get_by_label("Someone with no phone").press_sequentially("Nell")
    wire["stalled"] = False
    expect(gm.locator("#seats-body")).not_to_have_attribute("hx-morph-skip-children", "")
    expect(gm.get_by_label("Someone with no phone")).to_have_value("Nell")
    expect(gm.get_by_label("Someone with no phone")).to_be_focused()


def test_a_field_marked_autofocus_takes_the_focus_when_its_panel_loads(gm):
    stallable(gm)["stalled"] = True
    field = '<input aria-label="First" autofocus>'
    gm.route("**/?panel=seats", lambda route: route.fulfill(body=field, content_type="text/html"))
    menu(gm, "Seats")
    expect(gm.get_by_label("First", exact=True)).to_be_focused()


def test_a_late_fetch_does_not_overwrite_what_was_pushed(gm, other):
    held = []
    gm.route("**/?panel=seats", lambda route: held.append(route))
    menu(gm, "Seats")
    other.tap("table.rename_seat", seat=2, name="Tara")
    expect(gm.locator("#seats")).to_contain_text("Tara")
    gm.evaluate("""() => {
      const { text } = Response.prototype;
      Response.prototype.text = function () {
        return text.call(this).finally(() => setTimeout(() => (window.answered = 1)));
      };
    }""")
    held[0].fulfill(body="<p>Out of date</p>", content_type="text/html")
    gm.wait_for_function("() => window.answered")
    assert "Tara" in gm.locator("#seats").inner_text()


def test_reconnecting_leaves_an_open_panel_its_nodes_focus_and_scroll(gm, other):
    menu(gm, "Seats")
    gm.get_by_text("Change Gus’s seat").click()
    field = gm.get_by_label("New name for Gus")
    field.fill("Half a name")
    gm.evaluate("window.field = document.activeElement")
    offline(gm)
    other.tap("table.rename_seat", seat=2, name="Tara")
    offline(gm, False)
    expect(gm.locator("#seats")).to_contain_text("Tara")
    assert gm.evaluate("window.field === document.activeElement")
    expect(field).to_have_value("Half a name")
    expect(field).to_be_in_viewport()


def test_a_panel_first_opened_offline_says_so_and_fills_in(gm):
    offline(gm)
    menu(gm, "Seats")
    expect(gm.locator("#seats")).to_contain_text("cannot load without a connection")
    shot(gm, "panel-unavailable")
    offline(gm, False)
    expect(gm.get_by_label("Someone with no phone")).to_be_visible()
    expect(gm.locator(".panel-note")).to_have_count(0)


def test_a_panel_that_was_open_before_can_be_typed_in_offline(gm, other):
    box = note_of(gm)
    close(gm, "tools-notes")
    offline(gm)
    menu(gm, "Notes")
    expect(gm.locator("#tools-notes")).to_contain_text("as it was when it was last open")
    box.press_sequentially("Written on the bus.")
    shot(gm, "panel-stale")
    close(gm, "tools-notes")
    menu(gm, "Notes")
    expect(box).to_have_value("Written on the bus.")
    close(gm, "tools-notes")
    offline(gm, False)
    assert other.sees("Written on the bus.")
    assert not gm.evaluate("trayWasShown")


def test_a_draft_in_a_closed_panel_outlasts_pushes_and_a_reload(gm, other):
    menu(gm, "Settings")
    gm.get_by_label("The table’s name").fill("The Tin Griffin")
    gm.keyboard.press("Escape")
    other.tap("tools.send", text="A push")
    expect(journal(gm)).to_contain_text("A push")
    assert not gm.evaluate("trayWasShown")
    gm.reload()
    expect(live(gm).locator("#seats-body")).to_be_empty()
    menu(gm, "Settings")
    expect(gm.get_by_label("The table’s name")).to_have_value("The Tin Griffin")
    assert not gm.evaluate("trayWasShown")


def test_a_draft_whose_field_leaves_a_closed_panel_is_handed_back(gm, other):
    menu(gm, "Seats")
    gm.get_by_text("Change Gus’s seat").click()
    gm.get_by_label("New name for Gus").fill("Augustus")
    gm.keyboard.press("Escape")
    other.tap("table.remove_seat", seat=6)
    expect(gm.get_by_label("What you typed")).to_have_value("Augustus")
    gm.reload()
    expect(gm.get_by_label("What you typed")).to_have_value("Augustus")
    # Having looked for the field in every panel, it stops watching them.
    expect(gm.locator("#settings-body")).to_be_empty()
    other.tap("tools.send", text="A push")
    expect(journal(gm)).to_contain_text("A push")
    expect(gm.get_by_label("What you typed")).to_have_value("Augustus")
    other.tap("table.restore_seat", seat=6)
    menu(gm, "Seats")
    expect(gm.get_by_label("New name for Gus")).to_have_value("Augustus")
    expect(gm.locator("#tray")).to_be_hidden()


def test_a_tap_refused_after_a_reload_goes_back_to_its_field_in_a_closed_panel(gm):
    menu(gm, "Seats")
    offline(gm)
    gm.get_by_label("Someone with no phone").press_sequentially("Mara\n")
    context, url = gm.context, gm.url
    gm.close()
    context.set_offline(False)
    gm = context.new_page()
    gm.add_init_script(TRAY_WAS_SHOWN)
    gm.goto(url)
    expect(gm.locator("#toast")).to_contain_text("already at this table")
    menu(gm, "Seats")
    expect(gm.get_by_label("Someone with no phone")).to_have_value("Mara")
    assert not gm.evaluate("trayWasShown")


def while_loading(page, panel):
    """Hold back both ways in which a panel is filled. Returns a function that lets them through."""
    wire, held = stallable(page), []
    wire["stalled"] = True
    page.route(f"**/?panel={panel}", lambda route: held.append(route))

    def arrive():
        expect(page.locator(".panel-note")).to_have_text("Loading…")
        held.pop().continue_()
        expect(page.locator(".panel-note")).to_have_count(0)

    return arrive


def test_a_loading_panel_fires_no_shortcut_stays_open_and_then_takes_the_focus(gm):
    arrive = while_loading(gm, "seats")
    button(gm.locator(".menu"), "Seats").click()
    gm.evaluate("addEventListener('click', (e) => (window.pressed ||= e.target.dataset.key))")
    gm.keyboard.press("Tab")
    gm.evaluate("document.activeElement.blur()")
    gm.keyboard.type("ru")
    gm.mouse.click(5, 5)
    arrive()
    assert not gm.evaluate("window.pressed")
    expect(gm.get_by_label("Someone with no phone")).to_be_focused()


def test_a_panel_reopens_at_its_old_height_and_scroll(gm):
    gm.set_viewport_size({"width": 1280, "height": 400})
    arrive = while_loading(gm, "seats")
    opener, seats = button(gm.locator(".menu"), "Seats"), gm.locator("#seats")
    opener.click()
    arrive()
    seats.evaluate(
        "(e) => new Promise((done) => { e.onscroll = done; e.scrollTop = 60; }).then(() => {})"
    )
    height = seats.evaluate("(e) => e.scrollHeight")
    close(gm, "seats")
    opener.click()
    assert seats.evaluate("(e) => [e.scrollHeight, e.scrollTop]") == [height, 60]
    arrive()
    assert seats.evaluate("(e) => e.scrollTop") == 60


def test_a_tap_in_an_old_panel_is_not_too_late_for_a_scene_that_its_screen_has_shown(
    devices, server
):
    links = server.demo("zero")
    mara = live(devices.phone(links.players[0]))
    menu(mara, "Character")
    mara.keyboard.press("Escape")
    with Phone(server, links.gm) as gm:
        gm.tap("zero.new_scene", scene=3, title="The Weir")
        expect(journal(mara)).to_contain_text("The Weir")
        offline(mara)
        button(mara.locator(".menu"), "Character").click()
        mara.locator("dialog[open] [data-tap*='zero.set_health']:enabled").nth(1).click()
        before = journal(mara).locator(".entry").first.inner_text()
        offline(mara, False)
        expect(journal(mara).locator(".entry").first).not_to_have_text(before, use_inner_text=True)
        expect(journal(mara).locator(".entry").first).to_contain_text("Health")
