"""Bodies that are too large, and a phone that stops reading."""

import http.client
import socket
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games import limits
from games.table.live.connection import NOT_READING
from tests.support.phone import PATIENCE, Phone, fetch, sign_in
from tests.support.server import Server


def announce(server, path, size, cookie=""):
    """Send the headers of a POST and none of its body, and return what comes back first."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n"
        connection.sendall(f"{head}Content-Length: {size}\r\nExpect: 100-continue\r\n\r\n".encode())
        with connection.makefile("rb") as answer:
            return int(answer.readline().split()[1])


def test_a_body_is_refused_from_its_headers_and_only_the_host_may_upload(server):
    host = fetch(server, server.host_link).headers["Set-Cookie"].split(";")[0]
    assert announce(server, "/new/", limits.FORM_BYTES) == 100
    assert announce(server, "/host/import/", limits.UPLOAD_BYTES, host) == 100
    assert announce(server, "/host/import/", limits.UPLOAD_BYTES + 1, host) == 413
    for path, cookie in ("/new/", ""), ("/new/", host), ("/host/import/", "tableside-host=guess"):
        assert announce(server, path, limits.FORM_BYTES + 1, cookie) == 413


def test_a_file_from_a_browser_that_has_lost_its_cookie_is_told_which_link_to_open(server):
    base, _ = sign_in(server, server.demo("ez").gm)
    for path, link in ("/host/import/", "the host link"), (f"/poll{base}", "your own link"):
        response = fetch(server, path, method="POST", body=bytes(limits.FORM_BYTES + 1))
        assert (response.status, f"Open {link}" in response.text) == (413, True)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_browser_that_sends_it_all_anyway_can_read_the_refusal(server, chunked):
    pieces = [b"x" * 2**16] * 64
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE)) as connection:
        connection.request("POST", "/new/", iter(pieces) if chunked else b"".join(pieces))
        response = connection.getresponse()
        assert response.status == 413
        assert "The most that can be sent here is 256 KiB." in response.read().decode()
    assert fetch(server, "/healthz").status == 200


def test_a_phone_that_stops_reading_is_sent_a_bounded_amount_while_its_table_plays_on(tmp_path):
    with Server(tmp_path, {"TABLESIDE_TAPS_PER_SECOND": "10000"}) as server:
        links = server.demo("ez")
        path, cookie = sign_in(server, links.players[0])
        asleep = connect(
            f"ws://127.0.0.1:{server.port}/ws{path}",
            origin=server.origin,
            additional_headers={"Cookie": cookie},
            proxy=None,
            max_queue=1,
            ping_interval=None,
        )
        with asleep, Phone(server, links.players[1]) as tom:
            challenge = tom.command("ez.spend")["challenge"]
            sent, stake = 0, 0
            while sent < 4 * limits.UNREAD_BYTES:
                stake = 1 - stake
                assert tom.tap("ez.spend", challenge=challenge, stake=stake) is None
                sent += sum(len(str(frame)) for frame in tom.frames)
                tom.frames.clear()
            waiting = []
            with suppress(ConnectionClosed):
                while True:
                    waiting.append(len(asleep.recv(PATIENCE)))
        assert 0 < sum(waiting[:-1]) <= limits.UNREAD_BYTES
        # The close frame is lost if the server gives up waiting for an answer to it.
        assert asleep.close_code in (NOT_READING, 1006)
