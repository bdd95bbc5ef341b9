"""Asking for a seat, or to be the shared screen, at a table with a GM."""

from datetime import timedelta

import pytest
from django.db.models import F

from games import limits
from games.engine.refusal import NeedsConfirmation
from games.models import Claim
from games.table.actions import lifecycle
from games.table.actions.claims import CLAIM_LIFE, WORDS
from games.table.commit import gate
from tests.games.table.asking import Asker, join
from tests.support.sitting import SCREEN, words


def wait(time):
    Claim.objects.update(created=F("created") - time)


def test_the_same_name_is_offered_its_seat_and_gets_it_only_when_the_gm_agrees(table):
    assert "Mara already has a seat" in words(join(table, "mara").text)
    mara = Asker(table, "Mara")
    assert "Asking for Mara" in mara.reads()
    assert "Only the GM" in mara.refused("Tom")
    assert mara.seat is None
    mara.answer("Sam")
    assert mara.seat == 2
    assert len(table.snapshot.table.party.ring) == 4


def test_a_request_that_is_turned_away_gets_nothing(table):
    mara = Asker(table, "Mara")
    mara.answer("Sam", allow=False)
    assert "not let in" in mara.reads()
    assert mara.seat is None


def test_two_requests_for_one_seat_are_told_apart_by_their_words(table):
    real, other = Asker(table, "Mara"), Asker(table, "Mara")
    assert real.word != other.word
    for asker, rival in ((real, other), (other, real)):
        assert asker.word in asker.reads()
        assert rival.word not in asker.reads()
        assert asker.word in table.reads("Sam")
        assert asker.word not in table.reads("Tom") + table.reads(SCREEN)
    real.answer("Sam")
    assert (real.seat, other.seat) == (2, None)
    assert "not let in" in other.reads()


def test_a_seats_own_devices_are_told_and_may_refuse(table):
    asker = Asker(table, "Mara")
    assert "asking for your seat" in table.reads("Mara")
    assert asker.word in table.reads("Mara")
    assert table.last.audience == {2}
    asker.answer("Mara", allow=False)
    assert "answered already" in asker.refused("Sam")
    assert asker.seat is None


def test_players_cannot_give_away_a_one_shots_chair(table):
    asker = Asker(table, "Sam")
    assert all("Only the GM" in asker.refused(name) for name in ("Mara", "Tom"))
    asker.answer("Sam")
    assert asker.seat == 1


def test_a_flood_makes_few_banners_and_cannot_keep_the_owner_out(table):
    table.tap("Sam", "table.lock", locked=True)
    for _ in range(limits.OPEN_CLAIMS):
        Asker(table, "Mara")
    owner = Asker(table, "Mara", address="192.0.2.2")
    banners = table.page("Sam").split("<dialog")[0]
    assert banners.count("Let them in") == 2
    assert owner.word in banners
    assert table.reads("Mara", "journal/").count("asked for your seat") == 1
    for _ in range(limits.OPEN_CLAIMS):
        Asker(table, "Mara")
    claims = table.snapshot.table.claims
    assert len(claims) == len({each.word for each in claims}) == limits.OPEN_CLAIMS < len(WORDS)
    assert owner.word in table.reads("Sam")
    owner.answer("Sam")
    assert owner.seat == 2
    assert not table.snapshot.table.claims


def test_a_new_code_turns_away_everyone_who_is_waiting(table):
    askers = [Asker(table, "Mara"), Asker(table)]
    table.tap("Sam", "table.replace_code", code=table.snapshot.table.code)
    assert "Let them in" not in table.page("Sam")
    assert all("not let in" in each.reads() for each in askers)


def test_turning_all_away_spares_later_requests_and_those_of_others(table):
    mara, tom, later = Asker(table, "Mara"), Asker(table, "Tom"), Asker(table, "Mara")
    assert "Only the GM" in table.refused("Priya", "table.turn_all_away", up_to=later.number)
    table.tap("Mara", "table.turn_all_away", up_to=tom.number)
    assert [each.number for each in table.snapshot.table.claims] == [tom.number, later.number]
    assert "not let in" in mara.reads()


def test_a_request_that_has_run_out_cannot_be_approved(table):
    mara = Asker(table, "Mara")
    wait(CLAIM_LIFE + timedelta(seconds=1))
    with pytest.raises(NeedsConfirmation, match="run out") as asked:
        mara.answer("Sam")
    mara.answer("Sam", **asked.value.arguments)
    assert mara.seat is None
    assert "let a new device" not in table.reads("Sam")


def test_a_request_that_runs_out_takes_its_banner_down(table):
    mara = Asker(table, "Mara")
    wait(CLAIM_LIFE + timedelta(seconds=1))
    assert "not let in" in mara.reads()
    assert "Let them in" not in table.page("Sam")


def test_a_request_approved_at_the_last_moment_can_still_be_collected(table):
    mara = Asker(table, "Mara")
    wait(CLAIM_LIFE - timedelta(minutes=5))
    mara.answer("Sam")
    wait(timedelta(minutes=10))
    assert mara.seat == 2


def test_a_tv_becomes_the_shared_screen_when_the_gm_agrees_and_is_remembered(table):
    tv, link = Asker(table), table.base(SCREEN)
    assert tv.word in tv.reads()
    assert tv.word in table.reads("Sam")
    assert "Only the GM" in tv.refused("Mara")
    assert link not in tv.poll().text + tv.client.get("/tv").text
    tv.answer("Sam")
    assert tv.poll().request["PATH_INFO"] == link
    assert tv.seat is None
    assert link in tv.client.get("/tv").text


def test_a_new_screen_link_unpairs_every_tv(table):
    tv = Asker(table)
    tv.answer("Sam")
    tv.poll()
    table.tap("Sam", "table.replace_screen_link")
    assert "not let in" in tv.reads()
    assert "/screen/" not in tv.client.get("/tv").text


def test_a_tv_with_the_wrong_code_is_told(table, client):
    assert "No table here has that code" in client.post("/tv", {"code": "AAAAAA"}).text


@pytest.mark.parametrize("name", ["Mara", SCREEN])
def test_the_screens_of_a_table_that_was_put_away_reload_when_it_is_back(table, name):
    gate.submit_as_system(table.snapshot.table.id, lifecycle.Delete())
    assert f'hx-get="{table.base(name)}back/"' in table.get(name).text
    assert "HX-Refresh" not in table.get(name, "back/")
    gate.submit_as_system(table.snapshot.table.id, lifecycle.BringBack())
    assert table.get(name, "back/")["HX-Refresh"] == "true"
