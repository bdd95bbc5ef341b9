import random

import pytest

from games.engine.dice import Dice
from guild import demo as steps
from guild.adventure.rules import responsibilities
from guild.adventure.rules.responsibilities import DECK
from tests.guild.cast import check_books
from tests.support.sitting import SCREEN


def send(guild, name, at=0):
    character = guild.roster(name)[at]
    guild.tap(name, "guild.send", adventure=guild.campaign.adventures, character=character.number)
    return character


def test_an_unposted_job_belongs_to_its_authors_seat_and_not_to_the_chair(guild):
    guild.tap("Sam", "guild.write", briefing={"title": "Forty Geese"})
    guild.tap("Sam", "table.hand_over", seat=guild.seat("Mara"))
    assert "Forty Geese" in guild.page("Sam", "briefing/")
    for name, path in (("Mara", "briefing/"), ("Mara", "as/1/briefing/"), (SCREEN, "briefing/")):
        assert "Geese" not in guild.page(name, path)
    assert "private" in guild.refused("Mara", "guild.post", acting_for="Sam")
    guild.tap("Sam", "guild.post")
    assert "Forty Geese" in guild.reads(SCREEN)


def test_pay_follows_the_rating_unless_it_is_set_and_a_gm_is_shown_how_far_off_it_is(guild):
    guild.tap("Sam", "guild.write", briefing={"rating": 5, "wage": 22})
    assert "The wage is 200% of the usual 11 RT." in guild.reads("Sam", "briefing/")
    guild.tap("Sam", "guild.post")
    posted = guild.campaign.adventure.briefing
    assert (posted.wage, posted.bonus, posted.advance) == (22, 4, 3)


@pytest.mark.parametrize("field", [{"wage": -1}, {"advance": 10**9}, {"rating": 21}])
def test_a_negative_or_absurd_amount_is_refused(guild, field):
    assert " must be " in guild.refused("Sam", "guild.post", briefing=field)


def test_the_gms_characters_stay_home(guild):
    guild.tap("Sam", "guild.post")
    assert "stay home" in guild.as_gm_refused("send", character=guild.roster("Sam")[0].number)


def test_a_ruled_out_character_goes_only_if_the_gm_waives_it_and_level_bars_nobody(guild):
    race = guild.roster("Mara")[0].sheet.race.name
    guild.tap("Sam", "guild.post", briefing={"rating": 9, "barred": [race]})
    assert f"Ruled out: {race}" in guild.reads("Mara")
    character = send(guild, "Mara")
    assert "rules out" in guild.as_gm_refused("depart")
    guild.as_gm("waive", character=character.number)
    assert "no Responsibility" in guild.as_gm_refused("depart")
    guild.as_gm("write_duty", character=character.number, name="Cook", bonus=7)
    guild.as_gm("depart")
    assert guild.state.members[character.number].duties[0].bonus == 7


@pytest.mark.parametrize("hands", range(2, 12))
def test_every_dealt_responsibility_clashes_with_another_and_none_is_the_auditor(hands):
    for seed in range(20):
        seeded = random.Random(seed)
        cards = responsibilities.deal(DECK, hands, (), Dice(lambda n, s=seeded: s.randint(1, n)))
        numbers = {card.number for card in cards}
        assert len(numbers) == hands
        assert all(numbers.intersection(card.clashes) and not card.ask_first for card in cards)


def test_a_player_volunteers_only_their_own_character_and_heavy_cards_pay_double(guild):
    guild.tap("Sam", "guild.post", briefing={"rating": 2})
    safety = {"adventure": 1, "character": send(guild, "Mara").number, "card": 7}
    assert "Mara’s character" in guild.refused("Tom", "guild.assign", **safety)
    guild.tap("Mara", "guild.assign", **safety)
    ((number, responsibility),) = guild.campaign.adventure.responsibilities.items()
    assert (responsibility.name, responsibility.bonus) == ("Safety Officer", 4)
    guild.as_gm("relieve", responsibility=number)
    assert "Nobody holds" in guild.as_gm_refused("promise", responsibility=number, bonus=1)


def test_an_advance_is_paid_once_and_comes_back_when_its_character_is_swapped(guild):
    steps.brief(guild, rating=3)
    first, second = guild.roster("Mara")
    guild.as_gm("advance")
    guild.as_gm("advance", amounts={first.number: 9})
    assert guild.tokens(first, guild.roster("Tom")[0]) == [9, 2]
    send(guild, "Mara", 1)
    guild.as_gm("advance")
    assert guild.tokens(first, second) == [0, 2]
    guild.as_gm("withdraw")
    assert (guild.campaign.balances, guild.campaign.phase) == ({}, "downtime")
    assert guild.campaign.member(1).briefing.rating == 3


def test_a_new_gm_takes_over_the_briefing_and_their_character_drops_out(guild):
    steps.brief(guild)
    guild.tap("Sam", "table.hand_over", seat=guild.seat("Mara"))
    assert guild.campaign.adventure.gm == guild.seat("Mara")
    assert [steps.player(guild, each.seat) for each in steps.party(guild)] == ["Tom", "Priya"]
    assert guild.tokens(*guild.roster("Mara")) == [0, 0]


def test_a_member_with_no_device_runs_their_job_from_the_chairs(guild):
    guild.tap("Sam", "table.add_seat", name="Lou")
    assert "has a device" in guild.refused("Sam", "guild.post", gm=guild.seat("Mara"))
    guild.tap("Sam", "guild.post", gm=guild.seat("Lou"))
    character = send(guild, "Sam")
    for op in ("deal_duties", "depart", "return"):
        guild.as_gm(op)
    steps.pay(guild)
    assert guild.tokens(character)[0] > 3
    assert guild.campaign.waiting(guild.snapshot.table.party)[-1] == guild.seat("Lou")


def test_tokens_go_to_the_field_and_each_spend_is_posted_on_return(guild):
    steps.brief(guild, advance=5)
    spender, friend, _ = steps.party(guild)
    guild.tap("Mara", "guild.carry", adventure=1, character=spender.number, tokens=4)
    steps.depart(guild)
    assert guild.tokens(spender, friend) == [1, 0]
    guild.tap("Mara", "job.pay", character=spender.number, what="A goose", amount=1)
    guild.tap("Mara", "job.hand_tokens", character=spender.number, to=friend.number, amount=2)
    steps.come_home(guild)
    assert guild.tokens(spender, friend) == [2, 7]
    check_books(guild.campaign)


def test_a_departure_and_a_return_can_each_be_taken_back(guild):
    steps.brief(guild)
    before = guild.campaign.balances
    steps.depart(guild)
    guild.as_gm("turn_back")
    assert (guild.campaign.balances, guild.snapshot.game) == (before, None)
    steps.depart(guild)
    victim = steps.party(guild)[0]
    steps.kill(guild, victim)
    assert "has begun" in guild.as_gm_refused("turn_back")
    job, pockets = guild.state, guild.campaign.balances
    steps.come_home(guild)
    guild.as_gm("resume")
    assert (guild.state, guild.campaign.balances) == (job, pockets)
    assert guild.campaign.room(victim.seat) == 0


def test_a_roster_mate_reinforces_only_for_a_player_with_nobody_in_play_and_gets_a_full_wage(guild):
    steps.brief(guild)
    steps.depart(guild)
    victim, reserve = guild.roster("Mara")
    assert "nobody in play" in guild.as_gm_refused("reinforce", character=reserve.number)
    steps.kill(guild, victim)
    guild.as_gm("reinforce", character=reserve.number, card=16)
    assert guild.state.members[reserve.number].sheet.tokens_carried == 1
    steps.come_home(guild)
    own = [line.kind for line in guild.preview.payout.lines if line.character == reserve.number]
    assert own == ["wage", "bonus", "estate"]


def test_the_party_is_listed_from_the_gms_left_as_people_sit_at_departure(guild):
    steps.brief(guild.offstage)
    guild.tap("Sam", "table.move_seat", seat=guild.seat("Priya"), place=1)
    steps.depart(guild)
    assert [steps.player(guild, each.seat) for each in steps.party(guild)] == [
        "Priya",
        "Mara",
        "Tom",
    ]


def test_the_big_button_posts_the_job_for_whoever_is_due_if_they_have_no_device(guild):
    guild.tap("Sam", "table.add_seat", name="Lou")
    assert "for Lou to run" not in guild.reads("Sam", "briefing/")
    guild.tap("Sam", "guild.move_in_line", seat=guild.seat("Lou"), place=1)
    assert "Post the job, for Lou to run Post it as my own" in guild.reads("Sam", "briefing/")


def test_whoever_sends_nobody_is_no_longer_waited_for_and_can_think_again(guild):
    guild.tap("Sam", "guild.post")
    send(guild, "Priya")
    send(guild, "Tom")
    for name in ("Mara", "Tom"):
        guild.tap(name, "guild.send", adventure=1)
    for name in ("Sam", SCREEN):
        shown = guild.reads(name)
        assert "Mara sends nobody" in shown
        assert not any(waiting in shown for waiting in ("is choosing", "not picked"))
    assert "Who will you send?" not in guild.reads("Mara")
    send(guild, "Mara")
    assert guild.campaign.adventure.staying_home == (guild.seat("Tom"),)


def test_a_swap_says_that_the_advance_went_back(guild):
    steps.brief(guild.offstage)
    first, second = guild.roster("Mara")
    sent, other = (
        (first, second) if guild.campaign.adventure.outing(first.number) else (second, first)
    )
    guild.as_gm("advance", amounts={sent.number: 2})
    guild.tap("Mara", "guild.send", adventure=1, character=other.number)
    assert f"{sent.name} gives back the advance of 2 RT." in guild.last.notes
