"""Taps share a transaction, so one that fails while writing must not take the others with it."""

import pytest
from django.db import connection

from games.table.commit import gate, loading, sql, taps


def _a_failed_statement():
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_table SET revision = NULL")


def _a_fault():
    raise ValueError


@pytest.mark.parametrize("fail", [_a_failed_statement, _a_fault])
def test_a_tap_that_fails_while_writing_leaves_nothing_and_loses_no_other(story, monkeypatch, fail):
    challenge = story.tap("Sam", "ez.open", actor=2)
    table, write = story.snapshot.table, sql.write

    def failing(entries, *others):
        write(entries, *others)
        if any(entry.tap == "Tom" for entry in entries):
            fail()

    monkeypatch.setattr(sql, "write", failing)
    spend = {"op": "ez.spend", "args": {"challenge": challenge, "stake": 1}}
    batch = [
        taps.read(table.id, table.keys[story.seat(name)], spend | {"id": name})
        for name in ("Mara", "Tom", "Priya")
    ]
    results = gate.commit(batch, {})
    assert [result.refused for result in results] == ["", gate.FAULT, ""]
    assert results[-1].snapshot == loading.current(table.id)
    assert story.state.challenge.stakes == {2: 1, 4: 1}


def test_a_tap_finds_what_was_done_before_it_in_its_batch(story):
    challenge = story.tap("Sam", "ez.open", actor=2)
    table = story.snapshot.table

    def tap(name, tap_id, op, **args):
        message = {"id": tap_id, "op": op, "args": args}
        return taps.read(table.id, table.keys[story.seat(name)], message)

    helps = tap("Tom", "helps", "ez.spend", challenge=challenge, stake=1)
    idle = helps._replace(id="idle")
    batch = [helps, idle, tap("Tom", "undoes", "table.undo", entry=challenge + 1), helps, idle]
    results = gate.commit(batch, {table.id: story.snapshot})
    assert not any(each.refused for each in results)
    assert [each.idle for each in results] == [False, True, False, False, False]
    assert results[-1].snapshot == loading.current(table.id)
    assert (story.snapshot.revision, story.state.challenge.stakes) == (challenge + 2, {})


def test_a_batch_stores_awkward_text_exactly(story):
    table, text = story.snapshot.table, r"""100%s of 'it'; "--" \\ \n \u0041 $1 é 🎲"""
    messages = [
        {"id": "seat", "op": "table.add_seat", "args": {"name": "O'Nell %s"}},
        {"id": "opens", "op": "ez.open", "args": {"actor": 2, "goal": text}},
    ]
    batch = [taps.read(table.id, table.keys[story.seat("Sam")], each) for each in messages]
    results = gate.commit(batch, {})
    assert [each.refused for each in results] == ["", ""]
    assert text in results[-1].snapshot.journal[0].text
    assert results[-1].snapshot == loading.current(table.id)
