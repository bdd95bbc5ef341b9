"""Being let in, as a newcomer, to an old seat or as the shared screen; and the host's way back."""

from playwright.sync_api import expect

from tests.support.devices import agree, button, check_accessible, journal, live, menu, shot

LONG = "Wilhelmina Featherstonehaugh-Cholmondele"


def ask(devices, links, name, *buttons):
    page = devices.phone(links.join)
    page.get_by_label("Your name").fill(name)
    for each in ("Join", *buttons):
        button(page, each).click()
    return page, page.locator("#word").inner_text()


def banner(page, word):
    return page.locator(".notice", has_text=word)


def test_a_newcomer_to_a_guild_waits_until_a_member_admits_them(devices, server):
    links = server.demo("guild")
    member = live(devices.phone(links.players[0]))
    newcomer, word = ask(devices, links, LONG)
    expect(banner(member, word)).to_contain_text(LONG)
    for name, page in (("asking", newcomer), ("admitting", member)):
        shot(page, f"seats-{name}")
        check_accessible(page)
    button(banner(member, word), "Let them in").click()
    expect(journal(live(newcomer))).to_contain_text("joined the table, let in by")
    _, word = ask(devices, links, "Priya", "That’s me")
    expect(banner(member, word)).to_be_visible()
    expect(banner(newcomer, word)).to_have_count(0)
    menu(member, "Invite")
    button(member, "Vouch").scroll_into_view_if_needed()
    shot(member, "seats-vouching")
    button(member, "Vouch").click()
    agree(member)
    expect(button(banner(newcomer, word), "Let them in")).to_be_visible()


def test_the_gm_picks_the_right_word_and_the_seats_owner_can_refuse(devices, server):
    links = server.demo("ez")
    gm, mara = live(devices.laptop(links.gm)), live(devices.phone(links.players[0]))
    (real, word), (other, _), (stranger, last) = (
        ask(devices, links, "Mara", "That’s me") for _ in range(3)
    )
    expect(banner(gm, last)).to_be_visible()
    expect(banner(mara, last)).to_contain_text("your seat")
    shot(gm, "seats-banners")
    shot(mara, "seats-own-banners")
    button(gm, "See all").click()
    sheet = gm.get_by_role("dialog", name="Invite")
    expect(sheet).to_contain_text(word)
    shot(gm, "seats-requests")
    check_accessible(gm)
    button(banner(mara, last), "Turn away").click()
    expect(stranger.get_by_role("heading", name="You were not let in")).to_be_visible()
    button(sheet.locator(".card", has_text=word), "Let them in").click()
    expect(live(real).get_by_role("banner")).to_contain_text("Mara")
    expect(other.get_by_role("heading", name="You were not let in")).to_be_visible()


def test_a_tv_is_paired_by_the_code_and_comes_back_with_its_table(devices, server):
    links = server.demo("ez")
    gm, tv = live(devices.laptop(links.gm)), devices.tv("/")
    tv.get_by_role("link", name="Show a table on this TV").click()
    tv.get_by_label("join code").fill(links.code.lower())
    shot(tv, "seats-tv")
    check_accessible(tv)
    tv.keyboard.press("Enter")
    word = tv.locator("#word").inner_text()
    shot(tv, "seats-tv-word")
    button(banner(gm, word), "Let them in").click()
    expect(live(tv).locator("#app")).to_contain_class("for-screen")
    menu(gm, "Invite")
    expect(gm.get_by_role("dialog", name="Invite")).to_contain_text("/tv")
    shot(gm, "seats-invite")
    host = devices.laptop(server.host_link)
    host.goto(gm.url.replace("/t/", "/host/"))
    button(host, "Archive it").click()
    agree(host)
    for page in (gm, tv):
        expect(page.get_by_role("heading", name="put away")).to_be_visible()
    button(host, "Bring it back").click()
    for page in (gm, tv):
        expect(journal(live(page))).to_contain_text("brought the table back")


def test_join_with_no_network_says_so_and_keeps_the_name(devices, server):
    page = devices.phone(server.demo("ez").join)
    page.get_by_label("Your name").fill("Nell")
    page.context.set_offline(True)
    button(page, "Join").click()
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.route("**/j/*", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    with page.expect_response(lambda response: response.status == 502):
        button(page, "Join").click()
    expect(page.get_by_label("Your name")).to_have_value("Nell")
    button(page, "Join").click()
    expect(journal(live(page))).to_contain_text("Nell joined")


def test_the_host_gives_the_chair_after_asking_and_returns_to_their_own_seat(devices, server):
    host = live(devices.laptop(server.demo("ez").gm))
    manage = host.url.replace("/t/", "/host/")
    for url in (devices.url(server.host_link), manage):
        host.goto(url)
    host.get_by_text("has the chair").click()
    host.get_by_label("The GM’s chair").select_option("2")
    button(host, "Give the chair").click()
    button(host, "Cancel").click()
    expect(host).to_have_url(manage)
    button(host, "Give the chair").click()
    agree(host)
    host.wait_for_url("**/host/")
    shot(host, "seats-host")
    host.goto(manage + "seat/")
    shot(host, "seats-host-seat")
    check_accessible(host)
    host.goto(manage)
    button(host, "Open as GM").click()
    expect(live(host).get_by_role("banner")).to_contain_text("Sam (GM)")
