"""Payouts that format 1 stored. Its own code made both files, from one job.

The job paid a stipend and a loot bonus, and one of the party died with 1 RT lost. Then the dead
one was replaced, the Vault was built, the stipend was turned off, and a survivor retired and was
replaced. For the second file, the stipend was turned on again and the payout reopened.
"""

import gzip
from pathlib import Path

import pytest

from guild import demo as steps
from tests.data.tables import exported, imported
from tests.guild.cast import Guild, check_books

DEAD, HEIR = 1, 8
# How many things the heir has after inheriting.
WITH_THE_GEAR = 75


def opened(name):
    saved = Path(__file__).with_name("format_1") / f"{name}.json.gz"
    return Guild.of(imported(gzip.decompress(saved.read_bytes())))


def things(guild, number):
    return sum(item.count for item in guild.campaign.characters[number].sheet.items.values())


def test_an_old_payout_that_is_reopened_and_left_alone_has_no_difference(db):
    guild = opened("paid")
    before = guild.campaign.balances
    guild.as_gm("reopen")
    assert "None so far" in guild.reads("Sam")
    steps.pay(guild)
    assert guild.campaign.balances == before


def test_an_old_payout_is_corrected_by_its_difference(db):
    guild = opened("paid")
    guild.as_gm("reopen")
    guild.as_gm("remains", character=DEAD, lost=0)
    steps.pay(guild)
    assert guild.campaign.tokens(HEIR) == 14 + 1


def test_a_payout_that_was_reversed_to_reopen_it_is_paid_as_format_1_would_have(db):
    guild = opened("reopened")
    steps.pay(guild)
    purses = {number: guild.campaign.tokens(number) for number in range(1, 11)}
    assert {n: held for n, held in purses.items() if held} == {2: 11, 4: 18, 6: 9, 8: 14, 10: 9}
    assert (guild.campaign.points, things(guild, HEIR)) == (5, WITH_THE_GEAR)
    check_books(guild.campaign)


@pytest.mark.parametrize("name", ["paid", "reopened"])
def test_gear_that_format_1_handed_down_can_be_taken_back(db, name):
    guild = opened(name)
    guild.as_gm("reopen")
    guild.as_gm("remains", character=DEAD, gear_recovered=False)
    guild = Guild.of(imported(exported(guild)))
    steps.pay(guild)
    assert things(guild, DEAD) == WITH_THE_GEAR - things(guild, HEIR) > 0
