"""What holds for a live screen, on a WebSocket and on long polling alike."""

import json
from contextlib import ExitStack
from itertools import product

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import limits
from games.table.live.connection import CROWDED, GONE
from tests.support.phone import Phone, PollingPhone
from tests.support.server import Server


@pytest.fixture
def links(server):
    return server.demo("ez")


@pytest.fixture(params=[Phone, PollingPhone])
def connect(request, server):
    with ExitStack() as stack:
        yield lambda link, **options: stack.enter_context(request.param(server, link, **options))


def close_code(phone):
    with pytest.raises(ConnectionClosed) as closed:
        phone.sees("something that it will never say")
    return closed.value.rcvd.code


def test_five_spends_at_once_all_land_and_pushed_equals_fetched(links, connect):
    gm, tv, *players = map(connect, (links.gm, links.screen, *links.players))
    sent = [phone.send("ez.spend", **phone.command("ez.spend")) for phone in players]
    assert [phone.answer(tap) for phone, tap in zip(players, sent, strict=True)] == [
        {"id": tap} for tap in sent
    ]
    assert tv.sees("100%")
    assert gm.tap("ez.roll", **gm.command("ez.roll")) is None
    assert gm.tap("table.hand_over", seat=3) is None
    for phone in (gm, tv, *players):
        assert "Success." in phone.settle().text
        assert phone.html == phone.fetched()


def test_a_push_carries_only_what_changed(links, connect):
    mara, tom = map(connect, links.players[:2])
    whole = len(tom.settle().html)
    mara.tap("ez.spend", **mara.command("ez.spend"))
    assert len(json.dumps(tom.receive())) < whole / 4


def test_everyone_sees_who_is_connected(links, connect):
    tv = connect(links.screen)
    assert tv.text.count("offline") == 5
    with connect(links.players[0]):
        assert tv.sees("Mara 3")
    assert tv.sees("Mara · offline")


def test_bad_frames_get_a_sentence_and_disturb_nobody(links, connect):
    tom, mara = map(connect, links.players[:2])
    revision, heard = mara.settle().revision, len(mara.frames)
    tom.settle()
    oversized = {"id": "big", "op": "ez.answer", "args": {"answer": "x" * limits.TAP_BYTES}}
    frames = ["{", "[]", "[" * 5000, b"\x00", '{"id": 5}', '{"id": "a", "op": "table.join"}']
    for frame in (*frames, json.dumps(oversized)):
        tom.socket.send(frame)
        (answer,) = tom.receive()["answers"]
        assert answer["refused"].endswith(".")
    assert mara.settle().revision == revision
    assert not any(frame.get("patch") for frame in mara.frames[heard:])


def test_the_shared_screen_cannot_tap(links, connect):
    assert "only watches" in connect(links.screen).tap("table.pause", paused=True)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_socket_from_another_origin_is_refused(server, links, origin):
    with pytest.raises(InvalidStatus):
        Phone(server, links.gm, origin=origin)
    with pytest.raises(AssertionError, match="403"):
        PollingPhone(server, links.gm, origin=origin)


def test_a_removed_seat_is_cut_off_at_once(links, connect):
    gm, mara = connect(links.gm), connect(links.players[0])
    gm.tap("table.remove_seat", seat=2)
    assert close_code(mara) == GONE


def test_a_former_gm_stops_seeing_the_seat_that_they_acted_for(links, connect):
    gm, acting = connect(links.gm), connect(links.gm, page="as/2/")
    gm.tap("table.hand_over", seat=3)
    assert close_code(acting) == GONE


def test_one_seat_has_a_limited_number_of_sockets(links, connect):
    for _ in range(limits.SOCKETS_PER_SEAT):
        connect(links.players[0])
    with pytest.raises(ConnectionClosed) as closed:
        connect(links.players[0])
    assert closed.value.rcvd.code == CROWDED


def test_the_heartbeat_cures_a_change_that_nobody_was_told_of(server, links, connect):
    tv = connect(links.screen)
    server.run_python(
        "from games.table.actions.settings import RenameTable\n"
        "from games.table.commit import broadcast, gate\n"
        "from games.models import Table\n"
        "broadcast.table_group = lambda _: 'nobody'\n"
        f"table = Table.objects.get(code={links.code!r})\n"
        "gate.submit_as_system(table.pk, RenameTable(name='Unheard'))"
    )
    assert tv.sees("Unheard")


def test_a_screen_larger_than_any_limit_on_a_tap_is_still_sent(tmp_path):
    questions = "\n".join(["&" * 300] * 8)
    with Server(tmp_path, {"TABLESIDE_TAPS_PER_SECOND": "1000"}) as server:
        link = server.demo("ez").gm
        with Phone(server, link) as gm:
            for n in range(limits.SEATS - 6):
                gm.tap("table.add_seat", name=f"Guest {n}")
            gm.tap("table.start_game", kind="ez", after=1)
            gm.tap("stories.new")
            gm.sees("Saved by you")
            own = gm.command("ez.choose")
            gm.tap("stories.write", key=own["premise"], at="told/together", value=questions)
            gm.tap("ez.choose", **own)
            gm.tap("ez.start")
            for seat, n in product(range(2, limits.SEATS + 1), range(8)):
                assert not gm.tap("ez.answer", acting_for=seat, question=f"2.{n}", answer="&" * 300)
        with Phone(server, link) as late, PollingPhone(server, link) as polling:
            assert len(late.html) > max(limits.UNREAD_BYTES, limits.MESSAGE_BYTES)
            assert polling.html == late.html
            assert late.tap("ez.begin") is None
            assert polling.settle().revision == late.revision
