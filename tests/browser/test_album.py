"""Adding pictures and portraits in a browser."""

import re

from playwright.sync_api import expect

from games import limits
from tests.support import photos
from tests.support.devices import agree, button, check_accessible, live, menu, shot


def file(name, data):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


def test_a_gm_adds_names_and_removes_pictures(devices, server):
    gm = live(devices.laptop(server.demo("ez").gm))
    menu(gm, "Pictures")
    album = gm.get_by_role("dialog", name="Pictures")
    check_accessible(gm)
    album.get_by_label("Add a picture").set_input_files(
        [
            file("Harbour at dusk.jpg", photos.photo((800, 600))),
            file("shopping.txt", b"Eggs"),
            file("Cellar.png", photos.saved(photos.halves(), "PNG")),
        ]
    )
    expect(album.get_by_role("article")).to_have_count(2)
    expect(album).to_contain_text("shopping.txt: That file is not a picture")
    harbour = album.get_by_role("article", name="Harbour at dusk")
    # It was taken with the phone upright.
    expect(harbour.get_by_role("img")).to_have_js_property("naturalWidth", 300)
    expect(harbour.get_by_role("button", name=re.compile("^Show"))).to_be_visible()
    check_accessible(gm)
    shot(gm, "album-laptop")

    harbour.get_by_label("Name of the picture").fill("The quay")
    button(album, "Remove The quay").click()
    agree(gm)
    expect(album.get_by_role("article")).to_have_count(1)

    too_large = file("huge.jpg", bytes(limits.PICTURE_FILE_BYTES + 1))
    album.get_by_label("Add a picture").set_input_files(too_large)
    expect(album).to_contain_text("the most is 30 MB")


def test_a_lost_upload_says_so_and_can_be_tried_again(devices, server):
    gm = live(devices.phone(server.demo("zero").gm))
    menu(gm, "Pictures")
    album, held = gm.get_by_role("dialog", name="Pictures"), []
    gm.route("**/album/add/", lambda route: held.append(route))
    with gm.expect_request("**/album/add/"):
        album.get_by_label("Add a picture").set_input_files(file("Map.jpg", photos.plain()))
    expect(album.get_by_role("progressbar")).to_be_visible()
    shot(gm, "album-sending")
    held[0].abort()
    expect(album).to_contain_text("The connection was lost")
    shot(gm, "album-lost")
    gm.unroute("**/album/add/")
    button(album, "Try again").click()
    expect(album.get_by_role("article", name="Map")).to_be_visible()
    expect(button(album, "Try again")).to_be_hidden()
    shot(gm, "album-phone")


def test_a_players_portrait_appears_on_the_tv(devices, server):
    links = server.demo("ez")
    player, tv = live(devices.phone(links.players[0])), live(devices.tv(links.screen))
    menu(player, "Character")
    panel = player.get_by_role("dialog", name="Character")
    subject = panel.locator(".portrait-picker").get_attribute("data-portrait")
    avatar = tv.locator(f'.cast [data-portrait="{subject}"]')
    expect(button(panel, "Remove the portrait")).to_be_hidden()
    with tv.expect_response(re.compile(r"/portraits/\w+\.jpg")) as fetched:
        panel.get_by_label("Choose a portrait").set_input_files(
            file("me.jpg", photos.photo((800, 600)))
        )
    assert fetched.value.ok
    expect(avatar).to_have_css("background-image", re.compile("portraits/"))
    check_accessible(player)
    shot(player, "portrait-phone")
    shot(tv, "portrait-tv")
    button(panel, "Remove the portrait").click()
    agree(player)
    expect(avatar).to_have_css("background-image", "none")
