"""The host link leads to the host's own seat. Any other is chosen, and told."""

import pytest
from django.test import Client

from games.table.views.identity import SEAT_COOKIE, host_key
from tests.support.sitting import words


def as_host(client):
    assert "The Test Table" in client.get(f"/host/{host_key()}", follow=True).text
    return client


def post(table, client, page, **form):
    return client.post(f"/host/{table.snapshot.table.slug}/{page}/", form, follow=True)


@pytest.fixture
def handed_on(table):
    table.tap("Mara", "tools.note", page=1, text="The butler did it")
    table.tap("Sam", "table.hand_over", seat=2)
    return table


def test_open_as_gm_returns_the_host_to_their_own_seat(handed_on):
    page = post(handed_on, as_host(handed_on.client("Sam")), "chair", seat=2, sit=1)
    assert "Sam (GM)" in words(page.text)
    assert "butler" not in page.text
    assert handed_on.last.text == "The host gave the GM's chair to Sam."


def test_a_host_with_no_seat_is_asked_which_is_theirs(handed_on):
    host, before = as_host(Client()), handed_on.snapshot
    assert "Which seat is yours?" in post(handed_on, host, "chair", seat=2, sit=1).text
    assert not any(name.startswith(SEAT_COOKIE) for name in host.cookies)
    assert handed_on.snapshot == before
    assert "Sam (GM)" in words(post(handed_on, host, "seat", seat=1, as_gm="on").text)


def test_the_journal_tells_of_each_seat_that_the_host_sits_in(handed_on):
    host = as_host(handed_on.client("Sam"))
    for name in ("Tom", "Mara"):
        page = post(handed_on, host, "seat", seat=handed_on.seat(name), nonce="n" * 32)
        assert f"The host sat down in {name}'s seat." in handed_on.reads("Priya")
    assert "butler" in page.text
    assert handed_on.snapshot.table.party.chair == 2


def test_the_host_goes_back_to_their_own_seat_after_visiting_others(handed_on):
    host = as_host(handed_on.client("Sam"))
    for seat in (3, 2):
        post(handed_on, host, "seat", seat=seat)
    page = post(handed_on, host, "chair", back=1)
    assert "Sam · EZ One-Shot · GM: Mara" in words(page.text)
    assert "butler" not in page.text


def test_only_the_host_may_sit_where_they_like(table):
    assert post(table, table.client("Sam"), "seat", seat=2).status_code == 403


def test_the_host_cannot_give_the_chair_to_a_seat_with_no_phone(table):
    table.tap("Sam", "table.add_seat", name="Lou")
    host = as_host(Client())
    assert "Lou" not in host.get("/host/").text
    assert "no device" in post(table, host, "chair", seat=table.seat("Lou")).text
    assert table.snapshot.table.party.chair == 1
    post(table, host, "chair", seat=3)
    assert table.snapshot.table.party.chair == 3
