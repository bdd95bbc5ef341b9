"""The manual's proxy keeps a table on one process, and nothing depends on its doing so."""

import re
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosedOK

from tests.config.server.manual import WITHOUT_AFFINITY, WITHOUT_TLS, Nginx
from tests.support.phone import Phone, PollingPhone, fetch
from tests.support.services import eventually


@pytest.fixture
def nginx(workers):
    with Nginx([each.port for each in workers], WITHOUT_TLS) as running:
        yield running


@pytest.fixture(scope="module")
def links(workers):
    return workers[0].demo("ez")


def port_for(nginx, path, cookie="", **options):
    before = len(nginx.answered_by())
    fetch(nginx, path, cookie, **options)
    return eventually(lambda: nginx.answered_by()[before:])[-1]


def subscribers(redis):
    """How many processes listen for each table."""
    with redis.client() as client:
        tables = client.pubsub_channels("*table-*")
        return [count for _, count in client.pubsub_numsub(*tables)]


def test_every_way_to_a_table_leads_to_one_process(nginx, links):
    with (
        Phone(nginx, links.gm) as gm,
        Phone(nginx, links.gm, page="as/2/") as acting,
        PollingPhone(nginx, links.players[1]) as tom,
        Phone(nginx, links.screen) as screen,
        PollingPhone(nginx, links.screen),
    ):
        for each in gm, acting, tom, screen:
            assert each.settle().html == each.fetched()
            assert fetch(nginx, each.page + "journal/", each.cookie).status == 200
        fetch(nginx, gm.page + "data/", gm.cookie, "POST", urlencode({"any": "form"}))
    log = nginx.folder / "tableside.log"
    eventually(lambda: log.read_text().count(" GET 101 ") == 3)
    # A personal link names no table. It only sets a cookie and redirects.
    at_the_table = [line for line in log.read_text().splitlines() if " GET 302 " not in line]
    assert len(set(re.findall(r"127\.0\.0\.1:\d+", "".join(at_the_table)))) == 1


def test_tables_and_other_pages_are_shared_out(nginx, workers):
    ports = {each.port for each in workers}
    assert {port_for(nginx, f"/t/{n:012x}/") for n in range(40)} == ports
    assert {port_for(nginx, "/healthz") for _ in range(2)} == ports


def test_a_shared_screens_link_needs_its_key_and_not_its_slug(nginx, links):
    slug, key = links.screen.split("/")[2].split("-")
    with Phone(nginx, f"/screen/{key}/") as screen:
        assert screen.settle().html == screen.fetched()
    for wrong in (slug, f"{slug}-", f"{slug}-{key[::-1]}"):
        assert fetch(nginx, f"/screen/{wrong}/").status == 404


def test_a_table_on_one_process_is_not_heard_by_the_other(nginx, links, redis, closing):
    with Phone(nginx, links.gm) as gm, Phone(nginx, links.screen) as screen:
        eventually(lambda: subscribers(redis) == [1])
        listener = closing(redis.client().pubsub())
        listener.psubscribe("tableside:*")
        eventually(listener.get_message, "subscribing")
        assert gm.tap("table.rename", name="Quietly") is None
        assert screen.sees("Quietly")
    heard = []

    def said_goodbye():
        heard.append((listener.get_message() or {}).get("data", b""))
        return b"seats\x90" in heard[-1]

    # Messages keep their order, and the last has no seats, in MessagePack.
    eventually(said_goodbye)
    assert all(b"presence" in each for each in heard if each)
    eventually(lambda: subscribers(redis) == [])


def test_no_tap_is_lost_or_doubled_as_a_process_dies_and_returns(nginx, workers, redis, closing):
    links = workers[0].demo("ez")
    home = next(each for each in workers if each.port == port_for(nginx, links.screen))
    names = [f"Guest {letter}" for letter in "ABCDEFGH"]

    def send(phone, some):
        return [phone.send("table.add_seat", tap_id=name[-1], name=name) for name in some]

    def answers(phone, taps):
        found = []
        while len(found) < len(taps):
            found += phone.receive().get("answers", [])
        return found

    cut_off = closing(Phone(nginx, links.gm))
    start = cut_off.revision
    answers(cut_off, send(cut_off, names[:2]))
    send(cut_off, names[2:4])
    home.kill()
    try:
        gm, screen = closing(Phone(nginx, links.gm)), closing(Phone(nginx, links.screen))
        taps = send(gm, names[:6])
        assert answers(gm, taps) == [{"id": each} for each in taps]
    finally:
        home.start()
    # Whoever connects now goes back, and the others are asked to follow, perhaps in mid-tap.
    send(gm, names[6:7])
    tab = closing(Phone(nginx, links.gm))
    for phone in gm, screen:
        with pytest.raises(ConnectionClosedOK):
            phone.sees("anything more")
    eventually(lambda: subscribers(redis) == [1])
    # Any that a proxy still sends to the other process may stay there.
    other = next(each for each in workers if each is not home)
    gm, screen = closing(Phone(other, links.gm)), closing(Phone(other, links.screen))
    tom = closing(PollingPhone(nginx, links.players[1]))
    closing(tom.socket.kept_alive())
    eventually(lambda: subscribers(redis) == [2])
    racing = [(phone, send(phone, names)) for phone in (gm, tab)]
    for phone, taps in racing:
        assert answers(phone, taps) == [{"id": each} for each in taps]
    eventually(lambda: "Tom · offline" not in screen.settle().text)
    for phone in gm, screen, tab, tom:
        eventually(lambda phone=phone: phone.settle().html == phone.fetched())
        assert phone.revision == start + len(names)


def test_a_proxy_that_splits_every_table_still_works(workers, links, closing):
    ports = [each.port for each in workers]
    nginx = closing(Nginx(ports, WITHOUT_TLS | WITHOUT_AFFINITY))
    with (
        Phone(nginx, links.gm) as gm,
        Phone(nginx, links.screen) as screen,
        PollingPhone(nginx, links.players[1]) as tom,
    ):
        assert tom.tap("ez.spend", **tom.command("ez.spend")) is None
        for phone in gm, screen, tom:
            assert phone.sees("Tom helps.")
        eventually(lambda: "Tom · offline" not in screen.settle().text)
    assert set(nginx.answered_by()) == set(ports)
