"""No page or action asks more of the database as the history grows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.demos import guild as steps
from tests.bench.plays import guild as play
from tests.guild.cast import Guild

PAGES = {}
ACTIONS = {}


def queries(work):
    """Those that touch the guild's own tables."""
    with CaptureQueriesContext(connection) as captured:
        work()
    return sum('"guild_' in each["sql"] for each in captured)


def page_costs(table):
    table.page(steps.gm(table))
    return {path: queries(lambda p=path: table.page(steps.gm(table), p)) for path in play.PAGES}


def action_costs(table):
    """Over one whole adventure of the benchmark's play."""
    costs, script, entry = {}, play.taps(table), None
    while "guild.pay_out" not in costs:
        sender, op, args = script.send(entry)
        costs[op] = queries(lambda s=sender, o=op, a=args: steps.Script.tap(table, s, o, **a))
        entry = table.snapshot.revision
    return costs


def test_pages_and_actions_cost_the_same_after_three_adventures_as_after_nine(db):
    for adventures in (3, 9):
        table = Guild.of(play.build(adventures))
        print(page_costs(table), action_costs(table))
    assert 0
