"""One table whose people are on two processes, which share PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from games import limits
from games.table.live.connection import CROWDED, GONE
from games.table.live.polled_socket import LOST
from tests.support.phone import Phone, PollingPhone, fetch
from tests.support.services import eventually


def pushed(phone):
    """The next change to a screen, which must come before two heartbeats have."""
    frames = (phone.receive() for _ in range(2))
    return next(frame for frame in frames if frame.get("patch"))


def test_a_tap_reaches_the_other_process_through_redis(workers, redis, closing):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(Phone(one, links.gm)), closing(Phone(other, links.players[1]))
    # A process publishes revisions only once it has heard that another shares the table.
    screen = closing(Phone(other, links.screen))
    closing(Phone(one, links.players[0]))
    eventually(lambda: "Mara · offline" not in screen.settle().text)
    listener = closing(redis.client().pubsub())
    listener.psubscribe("tableside:*")
    eventually(listener.get_message, "subscribing")
    assert tom.tap("ez.spend", **tom.command("ez.spend")) is None
    eventually(lambda: b"type\xa8revision" in (listener.get_message() or {}).get("data", b""))
    assert gm.sees("Tom helps.")
    assert gm.tap("ez.roll", **gm.command("ez.roll")) is None
    while tom.revision < gm.revision:
        tom.receive()
    assert tom.html == tom.fetched()


def test_presence_crosses_processes(workers, closing):
    one, other = workers
    links = one.demo("ez")
    screen = closing(Phone(one, links.screen))
    assert "Tom · offline" in screen.text
    with Phone(other, links.players[1]):
        pushed(screen)
        assert "Tom · offline" not in screen.text
    pushed(screen)
    assert "Tom · offline" in screen.text


def test_a_page_shows_who_is_connected_to_another_process(workers, closing):
    one, other = workers
    links = one.demo("ez")
    closing(Phone(other, links.players[1]))
    late = closing(Phone(one, links.gm))
    eventually(lambda: "Tom · offline" not in late.settle().text)
    assert late.html == late.fetched()


def test_undo_crosses_processes(workers, closing):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(Phone(one, links.gm)), closing(Phone(other, links.players[1]))
    tom.tap("ez.spend", **tom.command("ez.spend"))
    spend = tom.revision
    gm.tap("ez.roll", **gm.command("ez.roll"))
    roll = gm.revision
    assert "A later entry depends on it" in tom.tap("table.undo", entry=spend)
    assert gm.tap("table.undo", entry=roll) is None
    assert tom.tap("table.undo", entry=spend) is None
    assert gm.sees("Tom undid")


def test_a_tap_resent_to_the_other_process_happens_once(workers, postgres, closing):
    import psycopg

    links = workers[0].demo("ez")
    tabs = [closing(Phone(worker, links.gm)) for worker in workers]
    before = tabs[0].revision
    # Both have to wait for the lock, so the second began before the first was stored.
    with psycopg.connect(workers[0].env["TABLESIDE_DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM games_table FOR UPDATE")
        for tab in tabs:
            tab.send("table.add_seat", tap_id="once", name="Nell")
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        eventually(lambda: postgres.ask(waiting) == 2)
    assert [tab.answer("once") for tab in tabs] == [{"id": "once"}] * 2
    assert [tab.revision for tab in tabs] == [before + 1] * 2


def test_a_seat_removed_on_one_process_is_shut_out_on_the_other(workers, closing):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(Phone(one, links.gm)), closing(Phone(other, links.players[1]))
    assert gm.tap("table.remove_seat", seat=3) is None
    with pytest.raises(ConnectionClosed) as closed:
        tom.sees("anything more")
    assert closed.value.rcvd.code == GONE


def test_a_seats_sockets_are_counted_across_processes(workers, closing):
    links = workers[0].demo("ez")
    tabs = [closing(Phone(workers[n % 2], links.gm)) for n in range(limits.SOCKETS_PER_SEAT)]
    # Broadcasts keep their order, so once a later tap has crossed, the counts have.
    for number, tab in enumerate(tabs[:2]):
        tab.tap("table.rename", name=f"Table {number}")
        assert tabs[1 - number].sees(f"Table {number}")
    for worker in workers:
        with pytest.raises(ConnectionClosed) as closed:
            Phone(worker, links.gm)
        assert closed.value.rcvd.code == CROWDED


def test_a_seats_taps_are_shared_out_between_processes(workers, closing, settings):
    one, other = workers
    links = one.demo("ez")
    tabs = [closing(Phone(worker, links.gm)) for worker in workers]
    tabs[1].tap("table.rename", name="Heard")
    assert tabs[0].sees("Heard")
    burst = int(settings.TAPS_PER_SECOND * limits.TAP_BURST_SECONDS)
    sent = [tabs[0].send("nothing") for _ in range(burst)]
    assert any("too many taps" in tabs[0].answer(each)["refused"] for each in sent)
    assert "too many" not in closing(Phone(other, links.players[0])).tap("nothing")


def test_a_poll_that_reaches_another_process_is_passed_to_the_one_with_its_socket(workers, closing):
    one, other = workers
    links = one.demo("ez")
    gm, tom = closing(Phone(one, links.gm)), closing(PollingPhone(one, links.players[1]))
    tom.server = other
    tap = tom.send("ez.spend", **tom.command("ez.spend"))
    tom.server = one
    assert tom.answer(tap) == {"id": tap}
    tom.server = other
    assert gm.tap("ez.roll", **gm.command("ez.roll")) is None
    while tom.revision < gm.revision:
        tom.receive()
    assert "Tom helps." in tom.text
    assert gm.tap("table.remove_seat", seat=3) is None
    with pytest.raises(ConnectionClosed) as closed:
        tom.sees("anything more")
    assert closed.value.rcvd.code == GONE


def test_a_polled_socket_is_lost_with_its_process(workers):
    one, other = workers
    tom = PollingPhone(one, one.demo("ez").players[1])
    tom.server = other
    one.restart()
    tom.send("nothing")
    assert tom.socket.code == LOST


def test_wrong_codes_are_counted_across_processes(workers, redis):
    guesses = [fetch(workers[n % 2], "/j/AAAAAA").status for n in range(6)]
    redis.client().flushall()
    assert guesses == [404] * 4 + [429] * 2


def test_a_burst_of_pages_shares_a_few_connections(workers, postgres):
    one = workers[0]
    screen = one.demo("ez").screen
    before = postgres.ask("SELECT sum(sessions) FROM pg_stat_database")
    with ThreadPoolExecutor(40) as crowd:
        assert set(crowd.map(lambda _: fetch(one, screen).status, range(120))) == {200}
    assert postgres.ask("SELECT sum(sessions) FROM pg_stat_database") - before < 20
