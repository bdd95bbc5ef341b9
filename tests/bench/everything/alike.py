"""Make two guilds differ in their histories and in nothing else.

A command on a level 20 druid costs several times what it does on a level 5 rogue, so a ratio
between guilds with characters of their own would say nothing about history.
"""

from guild import demo as steps
from guild.ledger.rules import accounts
from tests.bench.everything.situations import backstage


def _present(table):
    guild, party = steps.guild_at(table), table.snapshot.table.party
    rosters = {seat: len(roster) for seat, roster in guild.rosters.items()}
    return party.chair, guild.waiting(party), rosters, set(guild.house.built)


def make_like(table, model):
    """Give one guild the living characters and the purses of another."""
    assert _present(table) == _present(model)
    ours, theirs = steps.guild_at(table), steps.guild_at(model)
    pairs = [
        pair
        for seat, roster in ours.rosters.items()
        for pair in zip(roster, theirs.rosters[seat], strict=True)
    ]

    def replace(context):
        for own, other in pairs:
            context.replace_sheet(own.number, other.sheet.copied())

    backstage(table, replace)
    for own, other in pairs:
        purse, amount = accounts.purse(own.number), theirs.tokens(other.number)
        if amount != ours.tokens(own.number):
            table.tap(
                steps.gm(table), "guild.set_balance", account=purse, amount=amount, why="Alike"
            )
