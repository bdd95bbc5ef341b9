"""A payout is corrected by its difference."""

import pytest

from guild import demo as steps
from guild.models import Posting
from tests.guild.cast import check_books, founded
from tests.support.sitting import SCREEN


def things(guild, character):
    sheet = guild.campaign.characters[character.number].sheet
    return sum(item.count for item in sheet.items.values())


def test_everyone_who_is_told_of_a_reopening_is_told_of_its_end(guild):
    guild.debrief()
    steps.pay(guild)
    guild.as_gm("reopen")
    told = guild.last.concerns
    steps.pay(guild)
    assert "no purse changes" in guild.last.text
    assert guild.last.concerns == told == {guild.seat(name) for name in ("Mara", "Tom", "Priya")}


def test_reopening_moves_nothing_and_a_correction_is_one_posting_of_the_difference(guild):
    slacker, lucky, other = guild.debrief()
    steps.pay(guild)
    before, rows = guild.campaign.balances, list(Posting.objects.order_by("number").values())
    guild.as_gm("reopen")
    assert (guild.campaign.balances, guild.campaign.phase) == (before, "debriefing")
    assert "None so far" in guild.reads("Sam")
    steps.fail(guild, slacker)
    told = f"{slacker.name} gives back 1 RT. {lucky.name} gets 1 RT more."
    assert all(told in guild.reads(name) for name in ("Sam", "Tom", SCREEN))
    steps.pay(guild)
    assert guild.tokens(slacker, lucky, other) == [4, 6, 5]
    assert list(Posting.objects.order_by("number").values())[:-1] == rows
    assert Posting.objects.latest("number").transfers.count() == 2
    assert told in guild.reads("Tom", "payslips/")


def posters(guild, buyer):
    steps.build(guild, "recruiting-1")
    steps.draft(guild)


def bunks(guild, buyer):
    steps.build(guild, "barracks-1")
    steps.draft(guild)


def a_dropped_flask(guild, buyer):
    steps.build(guild, "workshop-1")
    guild.tap("Mara", "hq.flask", character=buyer.number, size="Tiny")
    guild.tap("Mara", "guild.pack", character=buyer.number, item="flask", place="gone")


@pytest.mark.parametrize("spend", [posters, bunks, a_dropped_flask])
def test_nothing_that_was_done_with_a_payout_stands_in_the_way_of_correcting_it(guild, spend):
    buyer = guild.debrief(dead=(2,), rating=4)[0]
    steps.pay(guild)
    spend(guild.offstage, buyer)
    before = guild.campaign
    guild.as_gm("reopen")
    guild.as_gm("outcome", succeeded=False)
    guild.as_gm("amend", wage=0)
    assert "It keeps its rooms" in guild.reads("Sam")
    steps.pay(guild)
    assert (guild.campaign.house.built, guild.campaign.rosters) == (
        before.house.built,
        before.rosters,
    )
    assert guild.campaign.points == 0
    check_books(guild.campaign)


def test_what_a_purse_cannot_cover_is_written_off_in_plain_words_and_only_once(guild):
    spender = guild.debrief()[0]
    steps.pay(guild)
    guild.tap("Mara", "hq.level", character=spender.number, level=2)
    guild.as_gm("reopen")
    guild.as_gm("amend", wage=0)
    said = f"{spender.name} owes 3 RT and has only 2. That goes back, and 1 RT is written off."
    assert said in guild.reads("Sam")
    steps.pay(guild)
    assert guild.tokens(spender) == [0]
    guild.tap(
        "Sam", "guild.set_balance", account=f"purse:{spender.number}", amount=10, why="A windfall"
    )
    guild.as_gm("reopen")
    assert guild.preview.movements == []
    guild.as_gm("amend", wage=3)
    steps.pay(guild)
    assert guild.tokens(spender) == [12]


def test_a_purse_that_changes_under_a_previewed_correction_stops_the_payment(guild):
    guild.debrief(dead=(0,))
    steps.pay(guild)
    guild.as_gm("reopen")
    guild.as_gm("amend", wage=0)
    shown = guild.preview.fingerprint
    guild.tap("Mara", "hq.level", character=guild.roster("Mara")[0].number, level=2)
    assert "sums changed" in guild.as_gm_refused("pay_out", preview=shown)


@pytest.fixture
def raised(guild):
    """Paid as dead, raised, and given 10 RT."""
    victim, giver, _ = guild.debrief(dead=(0,))
    steps.pay(guild)
    guild.tap("Sam", "guild.revive", character=victim.number)
    guild.tap(
        "Sam", "guild.set_balance", account=f"purse:{giver.number}", amount=10, why="A windfall"
    )
    guild.tap("Tom", "hq.gift", character=giver.number, to=victim.number, amount=10)
    guild.as_gm("reopen")
    return victim


def test_somebody_raised_since_is_paid_as_living_and_keeps_what_they_were_given(guild, raised):
    assert "Died on duty" not in guild.reads("Mara")
    steps.pay(guild)
    assert guild.tokens(*guild.roster("Mara")) == [15, 0]
    assert things(guild, raised) == sum(item.count for item in raised.sheet.items.values())
    assert "Died on duty" not in guild.reads("Mara", "payslips/")


def test_the_gm_can_rule_that_a_later_revival_reverses_no_payment(guild, raised):
    assert "The heirs keep the estate" in guild.reads("Sam")
    guild.as_gm("estate_stands", character=raised.number, stands=True)
    steps.pay(guild)
    assert (guild.tokens(*guild.roster("Mara")), things(guild, raised)) == ([10, 5], 0)


def test_gear_follows_the_corrected_ruling_both_ways(guild):
    victim = guild.debrief(dead=(0,))[0]
    (heir,) = guild.roster("Mara")
    own, left = things(guild, heir), things(guild, victim)
    steps.pay(guild)
    for recovered, has in ((False, own), (True, own + left)):
        guild.as_gm("reopen")
        guild.as_gm("remains", character=victim.number, gear_recovered=recovered)
        assert f"{victim.name}’s gear." in guild.reads(SCREEN)
        steps.pay(guild)
        assert things(guild, heir) == has
        if not recovered:
            assert guild.campaign.characters[heir.number].sheet.items == heir.sheet.items


def test_a_correction_is_made_on_the_terms_that_the_job_was_paid_on(guild):
    guild.debrief(rating=9)
    guild.as_gm("add_loot", gold=1000)
    steps.pay(guild)
    steps.build(guild.offstage, "vault-1")
    guild.tap("Tom", "guild.stipend", paid=True)
    guild.as_gm("reopen")
    assert guild.preview.movements == []
    guild.tap("Sam", "guild.stipend", paid=True)
    assert guild.preview.stipend_for == guild.roster("Sam")[0].number


@pytest.mark.parametrize(("wage", "purse"), [(10, 12), (0, 2)])
def test_a_correction_reaches_the_rookie_who_has_taken_the_trust(db, wage, purse):
    guild = founded(size=1)
    guild.debrief(dead=(0,))
    steps.downtime(guild)
    guild.as_gm("reopen")
    guild.as_gm("amend", wage=wage)
    steps.pay(guild)
    assert guild.tokens(*guild.roster("Mara")) == [purse]
    check_books(guild.campaign)


def test_a_replacement_inherits_nothing_from_a_corrected_payout(guild):
    guild.debrief(dead=(0,))
    steps.downtime(guild)
    guild.as_gm("reopen")
    guild.as_gm("amend", wage=4)
    steps.pay(guild)
    assert (guild.tokens(*guild.roster("Mara")), guild.campaign.vacancies) == ([6, 0], ())


def test_the_difference_of_an_heir_who_has_retired_goes_to_those_now_on_the_roster(guild):
    guild.debrief(dead=(0,))
    (heir,) = guild.roster("Mara")
    steps.downtime(guild.offstage)
    guild.tap("Sam", "guild.retire", character=heir.number)
    steps.draft(guild.offstage)
    guild.as_gm("reopen")
    guild.as_gm("amend", wage=5)
    steps.pay(guild)
    assert guild.tokens(heir, *guild.roster("Mara")) == [0, 6, 1]
