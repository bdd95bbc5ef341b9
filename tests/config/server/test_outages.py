"""Something under the table fails. People are told, and play goes on over the same sockets."""

import re
from contextlib import contextmanager

import psutil
import pytest

from tests.support.devices import button, live
from tests.support.phone import Phone, PollingPhone, fetch
from tests.support.server import Server
from tests.support.services import eventually


def resent_until_stored(phone, tap_id, op, **args):
    """What the browser's outbox does with a tap that could not be stored."""
    eventually(lambda: phone.answer(phone.send(op, tap_id=tap_id, **args)) == {"id": tap_id})


@contextmanager
def disk_full(server):
    """No file of the server's can grow, as when its disk is full."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("This system cannot limit another process's files.")
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


def test_play_goes_on_while_redis_is_down_and_after_it_returns(workers, redis, closing):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(Phone(one, links.gm)), closing(Phone(other, links.players[1]))
    later = one.demo("ez")
    with redis.stopped():
        assert tom.tap("ez.spend", **tom.command("ez.spend")) is None
        assert gm.sees("Tom helps.")
        host, guest = closing(Phone(one, later.gm)), closing(Phone(other, later.players[1]))
        assert re.search("Tom ·[^·]*· offline", host.text)
        assert fetch(one, "/healthz").text == "The channel layer is not answering.\n"
        assert fetch(one, links.join).status == 200
        assert [fetch(one, "/j/AAAAAA").status for _ in range(5)] == [404] * 4 + [429]
    eventually(lambda: fetch(one, "/healthz").status == 200)
    # Only Redis carries presence, so this shows that both have subscribed again.
    closing(Phone(other, links.players[0]))
    closing(Phone(one, links.players[2]))
    eventually(lambda: gm.receive() and "Mara · Forgery · offline" not in gm.text)
    eventually(lambda: tom.receive() and "Priya · Medicine · offline" not in tom.text)
    # The two halves of a table that sat down during the outage find each other.
    eventually(lambda: not re.search("Tom ·[^·]*· offline", host.settle().text))
    assert guest.tap("ez.spend", **guest.command("ez.spend")) is None
    assert host.sees("Tom helps.")
    assert "Traceback" not in one.log + other.log


@pytest.mark.parametrize("phone", [Phone, PollingPhone])
def test_a_tap_made_while_postgresql_is_down_is_stored_once_it_returns(
    workers, postgres, closing, phone
):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(phone(one, links.gm)), closing(phone(other, links.players[1]))
    if phone is PollingPhone:
        for each in (gm, tom):
            closing(each.socket.kept_alive())
    spend = tom.command("ez.spend")
    with postgres.stopped():
        for _ in range(2):
            assert tom.answer(tom.send("ez.spend", tap_id="help", **spend))["retry"]
        eventually(lambda: gm.receive().get("stalled"))
        page = fetch(one, gm.path, gm.cookie)
        assert (page.status, page.headers["Refresh"]) == (503, "3")
        assert "Nothing is lost." in page.text
        assert "Tom helps." not in gm.text + tom.text
    resent_until_stored(tom, "help", "ez.spend", **spend)
    # The outage's heartbeats come first.
    eventually(lambda: gm.sees("Tom helps."))
    eventually(lambda: fetch(one, "/healthz").status == 200)
    assert gm.settle().html == gm.fetched()
    assert gm.text.count("Tom helps.") == 1
    assert "Traceback" not in one.log + other.log


def test_a_killed_workers_people_are_shown_offline_and_carry_on_at_the_other(workers, closing):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(Phone(one, links.gm)), closing(Phone(other, links.players[1]))
    spend = tom.command("ez.spend")
    eventually(lambda: gm.receive() and "Tom · offline" not in gm.text)
    tom.send("ez.spend", tap_id="help", **spend)
    other.restart()
    eventually(lambda: gm.receive() and "Tom · offline" in gm.text)
    resent_until_stored(closing(Phone(one, links.players[1])), "help", "ez.spend", **spend)
    assert gm.settle().text.count("Tom helps.") == 1


def test_a_full_disk_acknowledges_nothing_and_loses_nothing(tmp_path, closing):
    server = closing(Server(tmp_path))
    links = server.demo("ez")
    gm, tom = closing(Phone(server, links.gm)), closing(Phone(server, links.players[1]))
    spend = tom.command("ez.spend")
    with disk_full(server):
        assert tom.answer(tom.send("ez.spend", tap_id="help", **spend))["retry"]
        assert "Tom helps." not in gm.settle().text + tom.text
    resent_until_stored(tom, "help", "ez.spend", **spend)
    server.restart()
    assert closing(Phone(server, links.gm)).text.count("Tom helps.") == 1


def test_somebody_asking_for_their_seat_keeps_waiting_through_a_proxys_error(devices, server):
    links = server.demo("ez")
    page = devices.phone(links.join)
    page.get_by_label("Your name").fill("Tom")
    button(page, "Join").click()
    button(page, "That’s me").click()
    page.wait_for_url("**/claim/*")
    page.route("**/claim/*", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    page.wait_for_event("response", lambda response: response.status == 502)
    with Phone(server, links.gm) as gm:
        gm.tap("table.answer_claim", **gm.command("table.answer_claim") | {"allow": True})
    assert "Fingers Malone" in live(page).locator("body").inner_text()
