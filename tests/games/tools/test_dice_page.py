from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.table.commit.journal_window import RECENT
from games.tools.screens import tally as counting
from games.tools.screens.tally import tally
from tests.support.sitting import SCREEN


def chatter(table):
    for _ in range(RECENT):
        table.tap("Tom", "tools.send", text="Hm")


def test_the_page_counts_dice_undone_rolls_and_real_ones(table, loaded_dice):
    assert "Nothing has been rolled" in table.reads("Mara", "dice/")
    table.tap("Mara", "tools.roll", text="3d6", faces=[6, 6, 1])
    table.tap("Sam", "table.undo", entry=table.tap("Tom", "tools.roll", text="d6+d%+dF"))
    page = table.reads(SCREEN, "dice/")
    assert "2 rolls 6 dice 1 undone 1 entered by hand" in page
    assert "Average 3.50 , against a fair 3.5. Too few to judge yet." in page
    assert "1 2 0.7 2 0 0.7" in page
    assert "1–10 1 0.1" in page


def test_dice_far_from_fair_are_pointed_out(table, loaded_dice):
    table.tap("Mara", "tools.roll", text="30d6")
    table.tap("Mara", "tools.roll", text="20d4", faces=[1, 2, 3, 4] * 5)
    page = table.reads("Mara", "dice/")
    assert "fair 3.5. Running low" in page
    assert "fair 2.5. That is ordinary luck" in page


def test_a_hidden_roll_counts_once_and_only_when_revealed_however_late(table):
    roll = table.tap("Sam", "tools.roll", text="d8", seen_by="the GM", faces=[5])
    assert tally(table.snapshot).rolls == 0
    chatter(table)
    assert tally(table.snapshot).rolls == 0
    table.tap("Sam", "tools.reveal", entry=roll)
    counted = ({(8, 5): 1}, 1, 1, 0)
    assert tally(table.snapshot) == counted
    chatter(table)
    assert tally(table.snapshot) == counted
    counting._count_for.cache_clear()
    assert tally(table.snapshot) == counted


def test_old_entries_are_read_only_once(table):
    table.tap("Sam", "tools.roll", text="d8")
    chatter(table)
    snapshot = table.snapshot
    tally(snapshot)
    with CaptureQueriesContext(connection) as queries:
        assert tally(snapshot).rolls == 1
    assert not queries
