"""The home page's demos."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Entry, Table
from games.table.actions import demos
from games.table.actions.script import Script
from games.table.views.forms import new_nonce
from tests.support.sitting import words

pytestmark = pytest.mark.django_db


def ask(client, **fields):
    return client.post("/demo/", {"nonce": new_nonce()} | fields)


def link(page, text):
    return re.search(rf'href="([^"]+)"[^>]*>\s*{text}', page.text)[1]


@pytest.mark.parametrize("name", ["ez", "zero", "guild", "job"])
def test_each_demo_is_offered_and_can_be_seen_three_ways(client, name):
    assert f'name="demo" value="{name}"' in client.get("/").text
    gm = client.get(ask(client, demo=name).url)
    assert "for-gm" in gm.text
    player = client.get(link(gm, "As a player"))
    assert "for-player" in player.text
    assert "for-gm" in client.get(link(player, "As the GM")).text
    tv = Client().get(link(gm, "On the TV"))
    assert "for-screen" in tv.text
    assert "This is a demo" not in tv.text


def test_asking_again_returns_to_the_same_demo(client):
    first = ask(client, demo="ez").url
    assert ask(client, demo="ez").url == first
    assert client.get("/").text.count(f'href="{first}"') == 1
    assert Table.objects.count() == 1


def test_a_double_tap_makes_one_demo_though_no_cookie_has_come_back():
    nonce = new_nonce()
    assert len({ask(Client(), demo="ez", nonce=nonce).url for _ in range(2)}) == 1
    assert Table.objects.count() == 1


def test_two_processes_that_make_the_same_demo_keep_one():
    key = new_nonce()
    assert demos.make("ez", key) == demos.make("ez", key)
    assert Table.objects.open().count() == 1


def test_each_visitor_has_a_demo_of_their_own(client):
    mine, stranger = ask(client, demo="ez").url, Client()
    stranger.cookies["demo-ez"] = client.cookies["demo-ez"].value
    assert ask(stranger, demo="ez").url != mine
    assert stranger.get(mine).status_code == 403


def test_resetting_replaces_the_demo(client):
    first, nonce = ask(client, demo="ez").url, new_nonce()
    second = ask(client, afresh="ez", nonce=nonce).url
    assert ask(client, afresh="ez", nonce=nonce).url == second != first
    assert [f"/t/{table.slug}/" for table in Table.objects.open()] == [second]


def test_a_form_for_a_demo_that_has_gone_is_refused_with_a_sentence(client):
    nonce = new_nonce()
    ask(client, demo="ez", nonce=nonce)
    ask(client, afresh="ez")
    assert "cleared away" in ask(Client(), demo="ez", nonce=nonce).text


def test_demos_are_kept_out_of_the_hosts_list(client, host):
    Script("ez", "A Real Table", "Sam")
    ask(client, demo="ez")
    ask(client, afresh="ez")
    listed, apart = (words(host.get(path).text) for path in ("/host/", "/host/?demos"))
    assert ("A Real Table" in listed, "Gilded Griffin" in listed) == (True, False)
    assert "Archived and deleted" not in listed
    assert ("A Real Table" in apart, apart.count("Gilded Griffin")) == (False, 1)


def test_a_demo_needs_the_passphrase_as_any_table_does(client, settings):
    settings.PASSPHRASE = "open sesame"
    assert "not the passphrase" in ask(client, demo="ez").text
    assert not Table.objects.exists()
    made = ask(client, demo="ez", passphrase="open sesame").url
    assert ask(client, demo="ez").url == made


def test_demos_count_towards_the_limit_on_new_tables(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"NEW_TABLES": 1}
    assert [ask(Client(), demo="ez").status_code for _ in range(2)] == [302, 429]


@pytest.mark.parametrize("fields", [{}, {"demo": "chess"}, {"afresh": "tools"}])
def test_an_unknown_demo_is_refused(client, fields):
    response = ask(client, **fields)
    assert (response.status_code, Table.objects.count()) == (400, 0)
    assert "Choose one of the demos" in response.text


def test_only_a_demo_that_has_lain_idle_is_deleted():
    real = Script("ez", "A Real Table", "Sam").snapshot.table.id
    idle, busy = (demos.make("ez", new_nonce()).table_id for _ in range(2))
    long_ago = timezone.now() - demos.IDLE - timedelta(hours=1)
    Entry.objects.exclude(table=busy, number=5).update(created=long_ago)
    demos.delete_idle()
    assert set(Table.objects.open().values_list("pk", flat=True)) == {real, busy}
    assert Table.objects.get(pk=idle).status == Table.Status.DELETED
