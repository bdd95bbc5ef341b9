"""A GM, a phone and a TV, with a map between them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot
from tests.support.maps import FOG, OPEN, SECRET, colour_at, decoded, has_secret, two_halves

PIXEL_IS = """([x, y, wanted]) => {
  const canvas = document.querySelector(".map-tiles");
  const pen = canvas?.getContext("2d");
  const pixel = pen?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
  return pixel?.[3] && wanted.every((part, at) => Math.abs(part - pixel[at]) < 16);
}"""
NAME_IS_INSIDE = """() => {
  const [name, frame] = [".map-sheet .map-name", ".map-window"].map((each) =>
    document.querySelector(each).getBoundingClientRect());
  const room = [name.left - frame.left, frame.right - name.right, frame.bottom - name.bottom];
  const buttons = document.querySelector(".map-zoom")?.getBoundingClientRect();
  if (buttons && name.right > buttons.left) room.push(buttons.top - name.bottom);
  return !document.querySelector(".map-marker").getAnimations().length && Math.min(...room) > -1;
}"""


def shows(page, x, y, colour):
    page.wait_for_function(PIXEL_IS, arg=[x, y, colour])


def spot(page, x, y):
    page.locator(".map-window").scroll_into_view_if_needed()
    box = page.locator(".map-sheet.placed").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def touch(page, *fingers):
    """Each finger goes from one place to another, all at once."""
    session = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for (x, y), (to_x, to_y) in fingers
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def add(gm, then):
    menu(gm, "Pictures")
    file = {"name": "The traitor.png", "mimeType": "image/png", "buffer": two_halves()}
    gm.get_by_label("Add a picture").set_input_files(file)
    gm.get_by_role("article", name="The traitor").get_by_text(then, exact=True).click()


def stands_at(page, name, x, y):
    marker = page.locator(".map-marker", has_text=name)
    expect(marker).to_be_visible()
    near = """([marker, x, y]) =>
      Math.hypot(...JSON.parse(marker.dataset.at).map((part, at) => part - [x, y][at])) < 0.02"""
    page.wait_for_function(near, arg=[marker.element_handle(), x, y])


@pytest.fixture
def links(server):
    return server.demo("ez")


def test_the_gm_wipes_points_and_moves_markers_for_a_phone_and_the_tv(devices, links):
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    mara, received = live(devices.phone(links.players[0])), []
    for page in (tv, mara):
        page.on("response", lambda each: received.append(each) if "/shown/" in each.url else None)
    assert not mara.evaluate("performance.getEntries().some(({name}) => name.includes('/map/'))")
    add(gm, "Under fog")
    shows(tv, 0.25, 0.5, FOG)
    entries = journal(gm).locator(".entry").count()

    drag(gm, spot(gm, 0.25, 0.2), spot(gm, 0.25, 0.8))
    for page in (gm, tv, mara):
        shows(page, 0.25, 0.78, OPEN)
    gm.mouse.click(*spot(gm, 0.1, 0.1))
    shows(tv, 0.1, 0.1, OPEN)
    button(gm, "Take back").click()
    shows(tv, 0.1, 0.1, FOG)
    gm.get_by_role("button", name="Cover", exact=True).click()
    gm.mouse.click(*spot(gm, 0.25, 0.2))
    shows(tv, 0.25, 0.2, FOG)

    tray = gm.locator(".map-tray")
    button(tray, "New foe").click()
    gm.get_by_label("The new foe’s name").fill("Lurker")
    gm.mouse.click(*spot(gm, 0.75, 0.5))
    expect(button(gm, "Lurker")).to_contain_text("under fog")
    button(tray, "Countess Lenz").scroll_into_view_if_needed()
    there = spot(gm, 0.25, 0.5)
    drag(gm, middle(button(tray, "Countess Lenz")), there)
    stands_at(tv, "Countess Lenz", 0.25, 0.5)
    assert "Lurker" not in tv.content() + mara.content()
    drag(gm, spot(gm, 0.75, 0.5), spot(gm, 0.25, 0.7))
    stands_at(mara, "Lurker", 0.25, 0.7)
    for name, page in (("gm", gm), ("tv", tv), ("phone", mara)):
        page.locator(".map-window").scroll_into_view_if_needed()
        shot(page, f"map-{name}")
        check_accessible(page)
    gm.mouse.click(*spot(gm, 0.25, 0.7))
    button(gm, "Take it off").click()
    expect(tv.locator(".map-marker")).to_have_count(1)

    gm.get_by_role("button", name="Point", exact=True).click()
    tv.evaluate("document.querySelector('.map-ping').animate = () => (window.pinged = true)")
    gm.mouse.click(*spot(gm, 0.6, 0.3))
    tv.wait_for_function("() => window.pinged")
    assert journal(gm).locator(".entry").count() == entries
    pictures = {each.url: decoded(each.body()) for each in received if each.status == 200}
    assert pictures
    assert not [url for url, picture in pictures.items() if has_secret(picture)]

    button(gm, "Clear all").click()
    agree(gm)
    shows(tv, 0.75, 0.5, SECRET)
    assert colour_at(decoded(tv.locator(".map-sheet").screenshot()), 0.75, 0.5) == SECRET
    button(gm, "Put away").click()
    expect(tv.locator(".map")).to_have_count(0)


def test_a_name_in_a_corner_stays_inside_the_window(devices, links):
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    mara = live(devices.phone(links.players[0]))
    add(gm, "Under fog")
    button(gm, "Clear all").click()
    agree(gm)
    shows(tv, 0.75, 0.5, SECRET)
    for corner in ((0.02, 0.03), (0.98, 0.03), (0.02, 0.97), (0.8, 0.97)):
        button(gm.locator(".map-tray"), "Countess Lenz").click()
        gm.mouse.click(*spot(gm, *corner))
        for name, page in (("gm", gm), ("tv", tv), ("phone", mara)):
            stands_at(page, "Countess Lenz", *corner)
            page.locator(".map-window").scroll_into_view_if_needed()
            page.wait_for_function(NAME_IS_INSIDE)
            shot(page, f"map-corner-{name}")


def test_fingers_wipe_and_pinch_and_a_phone_keeps_its_zoom(devices, links):
    gm, mara = live(devices.phone(links.gm)), live(devices.phone(links.players[0]))
    add(gm, "Under fog")
    shows(mara, 0.5, 0.5, FOG)
    x, y = spot(mara, 0.5, 0.4)
    touch(mara, ((x - 20, y), (x - 70, y)), ((x + 20, y), (x + 70, y)))
    expect(mara.locator(".map-window")).to_contain_class("zoomed")
    sheet = mara.locator(".map-sheet")
    centred = sheet.get_attribute("style")
    touch(mara, ((x, y), (x + 80, y + 20)))
    expect(sheet).not_to_have_attribute("style", centred)
    view = sheet.get_attribute("style")

    expect(gm.get_by_role("button", name="Point", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    button(gm, "Fill the screen").tap()
    button(gm, "Wipe").tap()
    touch(gm, (spot(gm, 0.1, 0.5), spot(gm, 0.4, 0.5)))
    shows(mara, 0.38, 0.5, OPEN)
    expect(sheet).to_have_attribute("style", view)
    shot(gm, "map-gm-phone-large")
    check_accessible(gm)

    # With the brush in hand, a pinch zooms and uncovers nothing.
    x, y = spot(gm, 0.75, 0.3)
    touch(gm, ((x - 10, y), (x - 40, y)), ((x + 10, y), (x + 40, y)))
    expect(gm.locator(".map-window")).to_contain_class("zoomed")
    button(gm, "Take back").tap()
    shows(mara, 0.38, 0.5, FOG)
    expect(button(gm, "Take back")).to_be_disabled()


def test_the_keyboard_does_it_all_and_strokes_outlast_an_outage(devices, server, links):
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    add(gm, "Show")
    picture = tv.get_by_alt_text("The picture on show")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert "side=" not in picture.evaluate("(image) => image.currentSrc")
    button(gm, "Add fog").click()
    shows(tv, 0.5, 0.5, FOG)
    window = gm.locator(".map-window")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        window.press(key)
    shows(tv, 0.42, 0.5, OPEN)
    gm.get_by_text("Markers").click()
    button(gm.locator(".map-tray"), "Countess Lenz").press("Enter")
    gm.keyboard.press("Enter")
    stands_at(tv, "Countess Lenz", 0.42, 0.5)

    server.kill()
    expect(gm.locator("html")).to_contain_class("offline")
    drag(gm, spot(gm, 0.75, 0.2), spot(gm, 0.75, 0.6))
    server.start()
    shows(tv, 0.75, 0.58, SECRET)
    shows(gm, 0.75, 0.58, SECRET)

    recap = devices.laptop(f"{links.screen}recap/1/")
    still = recap.get_by_alt_text("A map, as far as it was seen")
    expect(still).to_have_js_property("naturalWidth", 1280)
    shot(recap, "map-recap", full_page=True)
    check_accessible(recap)


def test_a_large_albums_players_load_as_a_picture_is_unfolded(devices, server):
    made = server.run_python(
        "import json; from games import limits; from tests.bench.full import table; "
        "from games.table.screens.links import every_link; limits.PICTURES_IN_AN_ALBUM = 14; "
        "print(json.dumps(every_link(table.seated('ez').snapshot)))"
    )
    links = json.loads(made)
    gm, player = live(devices.laptop(links["gm"])), live(devices.phone(links["players"][0]))
    menu(gm, "Pictures")
    cards, hands = gm.locator(".album article"), gm.get_by_role("button", name="Hand to")
    expect(cards).to_have_count(14)
    expect(gm.locator('[data-tap*="pictures.hand"]')).to_have_count(0)
    cards.nth(1).get_by_text("Hand to…").click()
    expect(hands).to_have_count(len(links["players"]))
    hands.first.click()
    expect(player.get_by_alt_text("A picture for you alone")).to_be_visible()
    expect(hands.first).to_have_accessible_name(re.compile("who has it"))
    shot(gm, "album-large")


def test_a_picture_zoomed_offline_stays_and_then_sharpens(devices, links):
    gm, mara = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    add(gm, "Show")
    picture = mara.get_by_alt_text("The picture on show")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    button(mara, "Fill the screen").click()
    mara.context.set_offline(True)
    with mara.expect_event("requestfailed", lambda request: "/shown/" in request.url):
        for _ in range(3):
            button(mara, "Zoom in").click()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    mara.context.set_offline(False)
    is_sharp = "(image) => image.naturalWidth && !image.currentSrc.includes('side=')"
    mara.wait_for_function(is_sharp, arg=picture.element_handle())


def test_a_handout_reaches_one_phone_and_stays_among_its_pictures(devices, links):
    gm = live(devices.laptop(links.gm))
    mara, other = (live(devices.phone(link)) for link in links.players[:2])
    add(gm, "Hand to…")
    button(gm, "Hand to Mara").click()
    handout = mara.get_by_alt_text("A picture for you alone")
    expect(handout).not_to_have_js_property("naturalWidth", 0)
    assert handout.evaluate("(image) => image.currentSrc").endswith("&side=64")
    mara.locator(".map").scroll_into_view_if_needed()
    check_accessible(mara)
    button(mara, "Keep in Pictures").click()
    expect(handout).to_have_count(0)
    menu(mara, "Pictures")
    button(mara.locator("#pictures"), "Zoom in").click()
    expect(mara.locator("#pictures .map-window")).to_contain_class("zoomed")
    assert "/shown/" not in other.content()


def test_a_jobs_map_has_its_party_and_foes_and_a_ping_off_the_page_is_announced(devices, server):
    links = server.demo("job")
    gm, tv = live(devices.laptop(links.gm)), live(devices.tv(links.screen))
    phone = live(devices.open(links.players[0], (360, 400), has_touch=True))
    for page in (gm, tv, phone):
        expect(page.locator(".map-tiles[data-painted]")).to_be_attached()
    gm.keyboard.press("m")
    expect(gm.locator(".map")).to_contain_class("large")
    shot(gm, "job-map-gm")
    shot(tv, "job-map-tv")
    assert gm.locator("button[data-marker^=character]").count() == 6
    assert gm.locator("button[data-marker^=foe]").count() > 1
    check_accessible(gm)
    gm.get_by_role("button", name="Point", exact=True).click()
    gm.mouse.click(*spot(gm, 0.03, 0.03))
    button(phone, "See the map").click()
    expect(phone.locator(".map-window")).to_be_in_viewport(ratio=1)
    shot(phone, "job-map-phone")
    phone.keyboard.press("Escape")
    expect(phone.locator(".map")).not_to_contain_class("large")


def test_a_phone_has_a_small_map_until_it_zooms_in_and_then_only_that_part(devices, server):
    page, asked = devices.phone("/healthz", device_scale_factor=3), []
    page.on("request", lambda request: "tiles=" in request.url and asked.append(request.url))
    page.goto(devices.url(server.demo("job").players[0]))
    expect(page.locator(".map-tiles[data-painted]")).to_be_attached()
    assert [url.partition("&")[2] for url in asked] == ["tiles=0,0,8,5&side=64"]
    with page.expect_response(
        lambda each: "tiles=" in each.url and "side=" not in each.url
    ) as full:
        page.mouse.click(*spot(page, 0.3, 0.6))
    assert max(decoded(full.value.body()).size) <= 1024
    shot(page, "map-zoomed")
