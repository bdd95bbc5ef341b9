"""What one address may do, and who may start a table."""

import logging
from ipaddress import ip_network

import pytest
from django.test import Client

from config.logs import WithoutLinks
from config.server.proxy import as_forwarded
from games import limits
from games.models import Claim, Seat, Table
from games.table.views.identity import host_key
from games.table.views.rate_limits import RateLimit, network_of
from tests.support.server import CHECKOUT
from tests.support.sitting import words

ELSEWHERE = "203.0.113.9"


@pytest.fixture
def tight(settings):
    settings.RATE_LIMITS = dict.fromkeys(limits.RATE_LIMITS, 2)


def start(client=None, **fields):
    return (client or Client()).post("/new/", {"kind": "ez", **fields})


def the_host():
    client = Client()
    client.get(f"/host/{host_key()}")
    return client


def test_a_club_of_forty_tables_fits_behind_one_address(table, rf):
    request = rf.get("/")
    for _ in range(40):
        RateLimit.NEW_TABLES.spend(request)
        RateLimit.WRONG_CODES.guess(request, right=False)
        for _ in range(6):
            RateLimit.WRONG_CODES.guess(request, right=True)
            # Getting last week's seat back takes two: the name, and then the request.
            RateLimit.JOINS.spend(request)
            RateLimit.JOINS.spend(request)
    for _ in range(240 // 5 - 40):
        RateLimit.WRONG_CODES.guess(request, right=False)
    assert Client().post(f"/j/{table.snapshot.table.code}", {"name": "Last"}).status_code == 302
    assert start().status_code == 302


def test_new_tables_are_limited_for_one_address_and_not_for_the_host(db, tight):
    assert [start().status_code for _ in range(2)] == [302, 302]
    refused = start(table="The Typed Name")
    assert refused.status_code == 429
    assert "too many new tables from your network. Try again in 10 minutes." in refused.text
    assert "The Typed Name" in refused.text
    assert 0 < int(refused["Retry-After"]) <= 600
    assert Table.objects.count() == 2
    assert start(Client(REMOTE_ADDR=ELSEWHERE)).status_code == 302
    assert start(the_host()).status_code == 302


def test_joins_and_claims_share_a_limit(table, tight):
    link = f"/j/{table.snapshot.table.code}"
    assert Client().post(link, {"name": "Lou"}).status_code == 302
    assert Client().post(link, {"name": "Mara", "claim": "1"}).status_code == 302
    for fields in ({"name": "Gus"}, {"name": "Tom", "claim": "1"}):
        refused = Client().post(link, fields)
        assert refused.status_code == 429
        assert "too many requests for a seat" in refused.text
    assert (Seat.objects.count(), Claim.objects.count()) == (5, 1)


def test_past_the_limit_a_right_code_looks_like_a_wrong_one(table, tight):
    code, guesser = table.snapshot.table.code, Client()
    assert [guesser.get(f"/j/{code}").status_code for _ in range(5)] == [200] * 5
    assert [guesser.get(path).status_code for path in ("/j/AAAAAA", "/j/?code=A")] == [404, 404]
    right, wrong = guesser.get(f"/j/{code}"), guesser.get("/j/AAAAAA")
    assert right.status_code == wrong.status_code == 429
    assert words(right.text) == words(wrong.text)
    assert guesser.post(f"/j/{code}", {"name": "Eve"}).status_code == 429


def test_a_guesser_does_not_shut_out_the_seated_or_other_networks(table, tight):
    campaign = table.snapshot.table
    for _ in range(3):
        Client().get("/j/AAAAAA")
    assert table.client("Mara").get(f"/j/{campaign.code}").url == table.base("Mara")
    assert Client().get(f"/s/{campaign.keys[2]}").url == table.base("Mara")
    assert Client(REMOTE_ADDR=ELSEWHERE).get(f"/j/{campaign.code}").status_code == 200


def test_a_passphrase_guards_starting_a_table_and_not_joining_one(table, settings):
    assert "passphrase" not in Client().get("/").text
    settings.PASSPHRASE = "mellon, s'il vous plaît"
    assert 'name="passphrase"' in Client().get("/").text
    for given in ({}, {"passphrase": "mellon"}):
        refused = start(**given)
        assert refused.status_code == 400
        assert "That is not the passphrase." in refused.text
        assert "mellon" not in refused.text
    assert Table.objects.count() == 1
    assert start(passphrase=settings.PASSPHRASE).status_code == 302
    assert start(the_host()).status_code == 302
    assert Client().post(f"/j/{table.snapshot.table.code}", {"name": "Lou"}).status_code == 302


def test_a_passphrase_cannot_be_guessed_at_for_ever(db, settings, tight):
    settings.PASSPHRASE = "mellon"
    tries = ["friend", "open", "sesame", "mellon"]
    assert [start(passphrase=each).status_code for each in tries] == [400, 400, 429, 429]


def test_an_ipv6_household_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::f:2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:203.0.113.9") == ELSEWHERE


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor", "scheme"),
    [
        ("198.51.100.7", ELSEWHERE, "198.51.100.7", "http"),
        ("127.0.0.1", ELSEWHERE, "127.0.0.1", "http"),
        ("10.0.0.1", ELSEWHERE, ELSEWHERE, "https"),
        ("::ffff:10.0.0.1", ELSEWHERE, ELSEWHERE, "https"),
        ("10.0.0.1", f"192.0.2.1, {ELSEWHERE}, 10.0.0.2", ELSEWHERE, "https"),
        ("10.0.0.1", "", "10.0.0.1", "https"),
    ],
)
def test_only_a_configured_proxy_is_believed(settings, peer, forwarded, visitor, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    seen = as_forwarded({"client": (peer, 1), "scheme": "http", "headers": headers})
    assert (seen["client"][0], seen["scheme"]) == (visitor, scheme)


def test_a_fault_is_logged_without_the_link_that_led_to_it(table, monkeypatch, caplog):
    campaign = table.snapshot.table
    (console,) = [h for h in logging.root.handlers if isinstance(h.formatter, WithoutLinks)]
    caplog.handler.setFormatter(console.formatter)

    def fail(*_):
        raise RuntimeError(f"while seating {campaign.keys[2]}")

    monkeypatch.setattr("django_htmx.middleware.HtmxDetails", fail)
    secrets = {"s": campaign.keys[2], "screen": campaign.screen_key, "claim": "c" * 32}
    secrets |= {"host": host_key(), "j": campaign.code}
    for area, secret in secrets.items():
        assert Client(raise_request_exception=False).get(f"/{area}/{secret}").status_code == 500
        assert f"Internal Server Error: /{area}/[private]" in caplog.text
    assert "RuntimeError: while seating [private]" in caplog.text
    assert not [secret for secret in secrets.values() if secret in caplog.text]


def test_the_manual_states_the_limits_in_force(settings):
    manual = (CHECKOUT / "docs" / "hosting.md").read_text(encoding="utf-8")
    burst = settings.TAPS_PER_SECOND * limits.TAP_BURST_SECONDS
    stated = [
        f"| {limits.SEATS}, and {limits.SEATS_EVER:,} counting",
        f"| {limits.OPEN_CLAIMS} a table",
        f"| {limits.TAP_BYTES:,} characters",
        f"| {limits.FORM_BYTES >> 10} KiB |",
        f"| {limits.UPLOAD_BYTES >> 20} MiB",
        f"| {limits.SOCKETS_PER_SEAT} a seat",
        f"| {settings.TAPS_PER_SECOND:g} a second for each seat, in bursts of {burst:g} ",
        f"| {limits.UNREAD_BYTES >> 10} KiB;",
        f"in {limits.RATE_LIMIT_MINUTES} minutes",
        *(f"| {most} | `TABLESIDE_LIMIT_{name}`" for name, most in limits.RATE_LIMITS.items()),
    ]
    assert not [each for each in stated if each not in manual]
