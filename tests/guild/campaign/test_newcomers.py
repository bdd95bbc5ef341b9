"""Knowing a guild's join code lets a person ask to play, and nothing more."""

import gzip

import pytest

from games.engine.refusal import Refusal
from games.table.actions.seats import Join
from games.table.commit import gate
from guild import demo as steps
from tests.data.shapes import FIXTURES
from tests.data.tables import exported, imported
from tests.games.table.asking import Asker, join
from tests.guild.cast import MEMBERS, Guild
from tests.support.sitting import words


def established(table):
    campaign = table.snapshot.table
    return set(map(campaign.party.name, campaign.established))


def names(table):
    return [person.name for person in table.snapshot.table.party.ring]


@pytest.fixture
def founding(db, seeded_dice):
    return Guild("guild", "The Test Guild", "Sam", "Mara")


def test_before_session_zero_a_name_is_all_that_joining_takes(founding):
    join(founding, "Tom")
    assert names(founding) == ["Sam", "Mara", "Tom"]


def test_session_zero_establishes_those_who_sit_it_with_the_founder(founding):
    founding.tap("Mara", "guild.deal", faces=[1, 20])
    founding.pick()
    assert established(founding) == {"Sam"}
    assert "newcomer" in Asker(founding, "Sam").refused("Mara")
    founding.pick()
    assert established(founding) == {"Sam", "Mara"}


@pytest.mark.parametrize("on_a_job", [False, True])
def test_after_session_zero_joining_only_asks_and_any_member_admits(guild, on_a_job):
    if on_a_job:
        steps.brief(guild.offstage)
    lou = Asker(guild, "Lou")
    assert (lou.seat, names(guild)) == (None, [*MEMBERS])
    assert lou.word in lou.reads()
    assert lou.word in guild.reads("Tom")
    lou.answer("Tom")
    assert lou.seat == guild.seat("Lou")
    assert guild.last.text == "Lou joined the table, let in by Tom."
    assert established(guild) == {*MEMBERS}


def test_a_join_that_session_zero_overtakes_seats_nobody(guild):
    with pytest.raises(Refusal, match="let in"):
        gate.submit_as_system(guild.snapshot.table.id, Join(name="Lou", key="k" * 32))


def test_a_newcomers_form_sent_twice_asks_once_and_gets_one_seat(guild):
    for _ in range(2):
        join(guild, "Lou", nonce="n" * 32)
    (claim,) = guild.snapshot.table.claims
    guild.tap("Tom", "table.answer_claim", claim=claim.number, allow=True)
    assert join(guild, "Lou", nonce="n" * 32).request["PATH_INFO"] == guild.base("Lou")


def test_locking_turns_newcomers_away_and_leaves_members_waiting(guild):
    lou, mara = Asker(guild, "Lou"), Asker(guild, "Mara")
    guild.tap("Sam", "table.lock", locked=True)
    assert "not let in" in lou.reads()
    assert "Asking for Mara" in mara.reads()
    assert "Ask the GM to unlock" in words(join(guild, "Gus").text)


@pytest.mark.parametrize("wanted", ["Sam", "Mara", "Gus", ""])
def test_a_newcomer_lets_nobody_in_however_often_they_have_joined(guild, wanted):
    for name in ("Eve", "Eve again"):
        guild.join(name)
    asker = Asker(guild, wanted)
    for name in ("Eve", "Eve again"):
        assert asker.word not in guild.reads(name)
        assert "newcomer" in asker.refused(name)
        assert "newcomer" in asker.refused(name, allow=False)
    assert "established" in guild.refused("Eve", "table.vouch", seat=guild.seat("Eve again"))


def test_a_newcomer_cannot_take_the_chair_by_the_gms_order_until_vouched_for(guild):
    eve = guild.join("Eve")
    assert "new to the guild" in guild.refused("Eve", "guild.move_in_line", seat=eve, place=1)
    guild.tap("Tom", "guild.move_in_line", seat=eve, place=1)
    assert "new to the guild" in guild.refused("Eve", "guild.post")
    assert "Vouch for Eve" in guild.page("Tom").replace("\u2068", "")
    guild.tap("Tom", "table.vouch", seat=eve)
    guild.tap("Eve", "guild.post")
    assert guild.snapshot.table.party.chair == eve


def test_a_payout_establishes_the_newcomers_who_went_on_the_job(guild):
    guild.join("Lou")
    steps.draft(guild.offstage)
    guild.debrief()
    guild.join("Eve")
    assert "Lou" not in established(guild)
    steps.pay(guild)
    assert established(guild) == {*MEMBERS, "Lou"}


def test_whoever_is_handed_the_chair_stays_established(guild):
    guild.tap("Sam", "table.hand_over", seat=guild.join("Lou"))
    guild.tap("Lou", "table.hand_over", seat=1)
    assert "Lou" in established(guild)


def test_a_leaving_gm_passes_over_a_newcomer(guild):
    guild.tap("Sam", "table.move_seat", seat=guild.join("Eve"), place=1)
    guild.tap("Sam", "table.remove_seat", seat=1)
    assert guild.snapshot.table.party.chair == guild.seat("Mara")


def test_a_member_gives_a_seat_back_only_while_there_is_no_gm(guild):
    mara = Asker(guild, "Mara")
    mara.answer("Tom")
    assert mara.seat == guild.seat("Mara")
    steps.brief(guild.offstage)
    assert "Only the GM" in Asker(guild, "Mara").refused("Tom")


@pytest.mark.parametrize("on_a_job", [False, True])
def test_the_chairs_seat_takes_two_members(guild, on_a_job):
    if on_a_job:
        steps.brief(guild.offstage)
    sam = Asker(guild, "Sam")
    for _ in range(2):
        sam.answer("Tom")
    assert sam.seat is None
    assert "One member has said yes" in sam.reads()
    assert "Let them in" not in guild.page("Tom")
    sam.answer("Priya")
    assert sam.seat == 1
    assert guild.last.text == "Tom and Priya let a new device into Sam's seat."


def test_the_chairs_own_device_can_refuse_after_one_yes(guild):
    sam = Asker(guild, "Sam")
    sam.answer("Tom")
    sam.answer("Sam", allow=False)
    assert "answered already" in sam.refused("Priya")


def test_the_yes_of_a_member_who_has_left_does_not_count(guild):
    sam = Asker(guild, "Sam")
    sam.answer("Tom")
    guild.tap("Tom", "table.remove_seat", seat=guild.seat("Tom"))
    sam.answer("Priya")
    assert sam.seat is None


def test_one_member_is_enough_where_there_is_only_one(founding):
    founding.tap("Sam", "table.add_seat", name="Gran")
    founding.tap("Sam", "guild.deal")
    founding.join("Eve")
    sam = Asker(founding, "Sam")
    sam.answer("Mara")
    assert sam.seat == 1


def test_a_newcomer_is_still_one_after_an_export(guild):
    guild.join("Eve")
    assert established(imported(exported(guild))) == {*MEMBERS}


def test_the_members_of_a_format_1_guild_are_established(db):
    old = imported(gzip.decompress((FIXTURES / "version-1/guild.json.gz").read_bytes()))
    assert established(old) == {*names(old)}
