"""A paper sheet is read before the table is locked, and comes out as it would have inside."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.table.commit import applying, gate, taps
from guild.roster.rules.paper import copying
from guild.roster.selectors import papers
from tests.guild.roster.papers import CLERIC, OUTLANDER, plain


@pytest.fixture
def copying_in(guild):
    guild.offstage.tap("Sam", "guild.catch_up")
    guild.offstage.tap("Mara", "guild.copy_in", paper=CLERIC)
    return guild


def tap_of(table, op, **envelope):
    info = table.snapshot.table
    return taps.read(info.id, info.keys[table.seat("Mara")], {"id": "one", "op": op, **envelope})


def outcome(tap, snapshot):
    with transaction.atomic():
        (result,) = gate.commit([tap], {tap.table: snapshot})
        transaction.set_rollback(True)
    assert result.refused != gate.FAULT
    characters = result.snapshot.campaign.characters.values()
    return result.refused, [(each.sheet, each.remarks) for each in characters]


def test_the_gate_finds_the_reading_done(copying_in, monkeypatch):
    snapshot, again = copying_in.snapshot, {"character": copying_in.roster("Mara")[-1].number}
    stale = {"untouched": ["paper.spells"], "was": {"paper.notes": ""}}
    refusals = []
    for op, args, form in (
        ("guild.copy_in", {"paper": OUTLANDER}, {}),
        ("guild.copy_in", {"paper": plain("Wordy", spells="x" * 200)}, {}),
        ("guild.copy_again", again | {"paper": OUTLANDER}, {}),
        ("guild.copy_again", again | {"paper": OUTLANDER | {"notes": "Owes a goose."}}, stale),
        ("guild.copy_again", again | {"paper": CLERIC | {"fate": "dead"}}, {}),
    ):
        tap = tap_of(copying_in, op, args=args, **form)
        unprepared = outcome(tap, snapshot)
        papers._reading.cache_clear()
        assert applying.needs_preparing(tap)
        with CaptureQueriesContext(connection) as queries:
            applying.prepare(snapshot, tap)
        assert all(each["sql"].startswith("SELECT") for each in queries)
        with monkeypatch.context() as patch:
            patch.delattr(copying, "copied")
            patch.delattr(copying, "paper_of")
            assert outcome(tap, snapshot) == outcome(tap, snapshot) == unprepared
        refusals.append(bool(unprepared[0]))
    assert refusals == [False, True, False, False, False]


def test_a_sheet_that_changed_meanwhile_is_read_again(copying_in):
    own = {"character": copying_in.roster("Mara")[-1].number}
    tap = tap_of(copying_in, "guild.copy_again", args=own | {"paper": CLERIC | {"stress": 1}})
    applying.prepare(copying_in.snapshot, tap)
    key = next(iter(copying_in.roster("Mara")[-1].sheet.items))
    copying_in.offstage.tap("Mara", "guild.pack", **own, item=key, place="home")
    prepared = outcome(tap, copying_in.snapshot)
    papers._reading.cache_clear()
    assert prepared == outcome(tap, copying_in.snapshot)


def test_nothing_is_read_for_a_tap_that_will_be_refused(guild, monkeypatch):
    monkeypatch.delattr(copying, "copied")
    papers._reading.cache_clear()
    tap = tap_of(guild, "guild.copy_in", args={"paper": CLERIC})
    applying.prepare(guild.snapshot, tap)
    assert "not played on paper" in outcome(tap, guild.snapshot)[0]
