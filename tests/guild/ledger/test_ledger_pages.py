import csv
import html
import re
from collections import Counter

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.table.commit import journal_headings, journal_window
from guild import demo
from guild.headquarters.rules.plan import UPGRADES
from guild.ledger.actions import ledger
from guild.ledger.rules.accounts import TREASURY, Movement, purse
from guild.ledger.views import spreadsheets
from guild.models import StatementLine
from tests.support.sitting import SCREEN, Sitting

POSTINGS = 100
# Each page, and its queries besides the two that find the table and its revision.
PAGES = {
    "headquarters/": 1,
    "headquarters/?tab=disputes": 0,
    "headquarters/?tab=memorial": 4,
    **{f"headquarters/?tab=rules&part={part}": 1 for part in ("pay", "facilities", "prices")},
    **{f"headquarters/?tab=rules&part={part}": 1 for part in ("responsibilities", "harm")},
    "neighbourhood/": 1,
    **{f"spend/?tab={tab}": 1 for tab in ("training", "flasks", "job", "gifts")},
    "spend/?tab=stores": 2,
    "spend/?tab=care": 2,
    "ledger/": 5,
    "ledger/?character=points&topic=pay": 5,
    "ledger/?tab=balances": 0,
    "ledger/?tab=charts": 1,
    "ledger/?tab=adventures": 6,
    "chronicle/": 6,
}


@pytest.fixture
def veterans(hall):
    """Every upgrade, and one job with a death."""
    hall.install(*(key for key in UPGRADES if not key.startswith("barracks")))
    hall.quietly(demo.past_job, "=Rats, “mostly”", 2, ("A censer", 250), "Oops.", client="Oddny")
    hall.quietly(demo.downtime)
    return hall


def download(table, path):
    async def whole(response):
        return b"".join([part async for part in response.streaming_content])

    text = async_to_sync(whole)(table.get("Tom", path)).decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_each_page_makes_a_fixed_number_of_queries(veterans):
    counts = {}
    for path in PAGES:
        veterans.page("Mara", path)
        with CaptureQueriesContext(connection) as queries:
            veterans.page("Mara", path)
        counts[path] = len(queries)
    floor = counts["headquarters/?tab=disputes"]
    assert {path: count - floor for path, count in counts.items()} == PAGES


def sqlite_steps(work, *arguments):
    """SQLite reports each step that it takes, so a scan shows however fast the machine is."""
    taken = []
    connection.connection.set_progress_handler(lambda: taken.append(1), 1)
    work(*arguments)
    connection.connection.set_progress_handler(None, 1)
    return len(taken)


def lengthen_ledger(table):
    def windfalls(context):
        for _ in range(POSTINGS):
            ledger.post(context, "payout", "A windfall", [Movement(TREASURY, purse(table.brom), 1)])

    table.backstage(windfalls)


@pytest.mark.sqlite
def test_calling_a_job_back_reads_no_more_of_a_longer_ledger(veterans):
    def steps():
        veterans.quietly(demo.brief, "More rats")
        veterans.quietly(demo.depart)
        veterans.quietly(demo.come_home)
        ops = ("resume", "turn_back", "withdraw")
        return {op: sqlite_steps(veterans.quietly, demo.as_gm, op) for op in ops}

    before = steps()
    for _ in range(5):
        lengthen_ledger(veterans)
    more = {op: now - before[op] for op, now in steps().items()}
    assert max(more.values()) < 10 * POSTINGS, more


@pytest.mark.sqlite
def test_no_page_reads_more_of_a_longer_history(veterans, monkeypatch):
    # The journal's window reaches this far back, so a short one fills sooner.
    for module in (journal_headings, journal_window):
        monkeypatch.setattr(module, "ALERT_REVISIONS", 30)

    def steps(path):
        return sqlite_steps(veterans.page, "Mara", path)

    def grow():
        lengthen_ledger(veterans)
        veterans.quietly(demo.past_job, "More rats", 1, ("A bell", 10))
        veterans.quietly(demo.downtime)

    own = f"ledger/?character={veterans.brom}"
    paths = ["headquarters/", "headquarters/?tab=memorial", "spend/?tab=care", "ledger/"]
    paths += [own, f"{own}&topic=gift", "ledger/?adventure=1"]
    # Until the journal's window of recent entries is full, it does grow.
    for _ in range(3):
        grow()
    before = {path: steps(path) for path in paths}
    grow()
    more = {path: steps(path) - was for path, was in before.items()}
    # A scan takes several steps for each posting that was added.
    assert max(more.values()) < 2 * POSTINGS, more


def test_the_shared_screen_has_no_controls(veterans):
    veterans.tap("Tom", "hq.propose", upgrade="barracks-1")
    veterans.tap("Tom", "hq.dispute", question="Whose goose?")
    for path in (
        "headquarters/",
        "headquarters/?tab=disputes",
        "neighbourhood/",
        "spend/",
        "ledger/",
    ):
        assert "data-tap" not in veterans.page(SCREEN, path)


def test_a_statement_ends_on_the_purse_and_filters_by_topic_and_adventure(veterans):
    veterans.buy("level", level=2)
    lines = StatementLine.objects.filter(holder=f"purse:{veterans.brom}").order_by("number")
    assert sum(line.change for line in lines) == lines.last().balance == veterans.tokens
    own = f"ledger/?character={veterans.brom}"
    training = veterans.reads("Tom", f"{own}&topic=training")
    assert "Brom → The treasury 3 RT" in training
    assert "The treasury → Brom" not in training
    assert "Nothing here" in veterans.reads("Tom", f"{own}&adventure=7")
    assert "no such character" in veterans.reads("Tom", "ledger/?character=999")


def test_paging_shows_every_posting_once(hall):
    for _ in range(30):
        hall.fund(1)
    seen, query = [], "?"
    while query:
        page = hall.page("Tom", "ledger/" + query)
        seen += map(int, re.findall(r"No\. (\d+)", page))
        query = html.unescape("".join(re.findall(r'href="([^"]+)">Older<', page)))
    assert seen == list(range(30, 0, -1))


def test_the_download_adds_up_to_every_purse_and_runs_no_formula(veterans, monkeypatch):
    monkeypatch.setattr(spreadsheets, "POSTINGS_AT_ONCE", 2)
    veterans.change(name="=HYPERLINK(1)")
    veterans.buy("level", level=2)
    veterans.tap("Mara", "hq.reverse", posting=veterans.posting)
    rows, held = download(veterans, "ledger.csv"), Counter()
    for row in rows:
        amount = int(row["Amount"])
        held.update({row["To account"]: amount, row["From account"]: -amount})
    assert (held[purse(veterans.brom)], held["points"]) == (veterans.tokens, 2)
    assert {"Brom", "'=HYPERLINK(1)", "The Guild"} <= {row["To"] for row in rows}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert rows[-2]["Reversed by"] == rows[-1]["Posting"]
    assert len(download(veterans, "ledger.csv?topic=training")) == 2


def test_charts_say_in_words_what_they_draw(veterans):
    veterans.buy("level", level=2)
    page = veterans.page("Tom", "ledger/?tab=charts")
    assert "Points ever earned: from 0 to 2, and at most 2." in page
    assert "Highest: from 1 to 2" in page


def test_the_history_and_the_chronicle_tell_each_adventure(veterans):
    for path in ("ledger/?tab=adventures", "chronicle/", "chronicle/whole/"):
        told = veterans.reads("Tom", path)
        assert all(part in told for part in ("=Rats, “mostly”", "For Oddny", "died", "(failed)"))


def test_nonsense_in_a_query_string_is_ignored(hall):
    nonsense = "tab=%00&n=-1&part=x&before=1e9&adventure=²&to=99999999999&topic='&character=%FF"
    for page in ("headquarters", "spend", "ledger", "neighbourhood", "chronicle"):
        assert "Crooked Lantern" in hall.reads("Tom", f"{page}/?{nonsense}")


def test_other_games_have_no_ledger(db):
    table = Sitting("ez", "Heist", "Sam")
    paths = ("ledger.csv", "chronicle/", "homebrew/", "rookies.csv")
    assert {table.get("Sam", path).status_code for path in paths} == {404}
