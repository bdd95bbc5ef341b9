"""No page or action asks more of the database as the history grows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from guild import demo as steps
from tests.bench.plays import guild as play
from tests.guild.cast import Guild

PAGES = {
    "": 11,
    "roster/": 12,
    "draft/": 11,
    "briefing/": 12,
    "payslips/": 12,
    "charter/": 11,
    "character/?n={living}": 12,
}
ACTIONS = {
    "guild.post": 23,
    "guild.send": 11,
    "guild.assign": 11,
    "guild.advance": 19,
    "guild.depart": 26,
    "guild.return": 22,
    "guild.judge": 11,
    "guild.object": 11,
    "guild.pay_out": 19,
}


def queries(work):
    """Those that touch the guild's own tables."""
    with CaptureQueriesContext(connection) as captured:
        work()
    return sum("guild_" in each["sql"] for each in captured)


def page_costs(table):
    gm, living = steps.gm(table), table.roster("Sam")[0].number
    return {p: queries(lambda p=p: table.page(gm, p.format(living=living))) for p in PAGES}


def action_costs(table):
    """Over one whole adventure of the benchmark's play."""
    costs, script, entry = {}, play.taps(table), None
    while "guild.pay_out" not in costs:
        sender, op, args = script.send(entry)
        costs[op] = queries(lambda s=sender, o=op, a=args: table.tap(s, o, **a))
        entry = table.snapshot.revision
    return costs


@pytest.mark.parametrize("adventures", [3, 9])
def test_pages_and_actions_cost_the_same_however_long_the_history(db, seeded_dice, adventures):
    table = Guild.of(play.build(adventures))
    assert page_costs(table) == PAGES
    assert action_costs(table.offstage) == ACTIONS
    assert len(table.campaign.characters) == len(table.campaign.living(table.snapshot.table.party))
    assert all(table.get("Sam", path).status_code == 200 for path in play.PAGES)
