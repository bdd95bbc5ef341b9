from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot


def look(name, page):
    shot(page, f"data-{name}")
    check_accessible(page)


def test_a_table_is_restored_from_a_players_phone(devices, server, tmp_path):
    links = server.demo("zero")
    mara = live(devices.phone(links.players[0]))
    menu(mara, "Settings")
    mara.get_by_role("link", name="Your data").click()
    with mara.expect_download() as download:
        mara.get_by_role("link", name="Download my copy").click()
    look("own", mara)
    cut = tmp_path / "cut.json"
    cut.write_bytes(download.value.path().read_bytes()[:900])

    host = devices.laptop(server.host_link)
    for file in (cut, download.value.path()):
        host.get_by_label("Bring a table here").set_input_files(file)
        button(host, "Import").click()
        if file is cut:
            expect(host.get_by_role("alert")).to_contain_text("cut off")
            look("tables", host)
    expect(host.get_by_role("main")).to_contain_text("Both copies are at the same point.")
    look("arrived", host)
    button(host, "Archive the other").click()
    expect(host.get_by_role("main")).not_to_contain_text("Another copy")
    code = host.locator(".code").inner_text()
    button(host, "Open as Sam, the GM").click()
    expect(journal(live(host))).to_contain_text("imported from Mara’s own copy")

    mara.goto(devices.url(f"/j/{code}"))
    mara.get_by_label("Your name").fill("Mara")
    button(mara, "Join").click()
    button(mara, "That’s me").click()
    button(host, "Let them in").click()
    expect(live(mara).locator("#app")).to_contain_text("Wren Halfmoon")

    host.goto(devices.url("/host/"))
    host.get_by_role("link", name="Manage").first.click()
    button(host, "Delete it").click()
    agree(host)
    expect(mara.get_by_role("heading", name="put away")).to_be_visible()
    host.goto(devices.url("/host/?away"))
    look("away", host)
    button(host, "Bring it back").click()
    expect(button(host, "Delete it")).to_be_visible()
    look("manage", host)


def test_the_host_makes_a_backup_and_sees_it_listed(devices, server):
    server.demo("ez")
    for name, device in (("laptop", devices.laptop), ("phone", devices.phone)):
        host = device(server.host_link)
        for _ in range(2):
            button(host, "Back up now").click()
            expect(host.get_by_text("Made and checked")).to_be_visible()
        look(f"backups-{name}", host)
