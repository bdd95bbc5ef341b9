"""After an action, only the characters that it wrote to are read again."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.engine.refusal import Refusal
from games.table.commit import gate, loading, taps
from guild.campaign.actions.context import GuildContext
from tests.data.tables import exported, imported
from tests.guild.cast import Guild


def describe(table, name, notes):
    character = table.roster(name)[0]
    table.tap(name, "guild.describe", character=character.number, notes=notes)
    return character.number


def notes(snapshot):
    return {n: c.sheet.notes for n, c in snapshot.campaign.characters.items() if c.sheet.notes}


def commit_from(known, seat, words):
    """As a process does whose snapshot is `known`, whatever has been stored since."""
    info, number = known.table, known.campaign.rosters[seat][0].number
    message = {"id": words, "op": "guild.describe", "args": {"character": number, "notes": words}}
    return number, gate.submit(taps.read(info.id, info.keys[seat], message), known)


def test_a_character_who_was_left_alone_is_not_read_again(guild):
    before, table = guild.campaign.characters, guild.offstage
    number = guild.roster("Tom")[0].number
    with CaptureQueriesContext(connection) as captured:
        table.tap("Tom", "guild.describe", character=number, notes="Owes Mara")
    after = table.snapshot.campaign.characters
    assert [n for n in after if after[n] is not before[n]] == [number]
    (read,) = (q["sql"] for q in captured if '"sheet", ' in q["sql"] and "SELECT" in q["sql"])
    assert read.endswith(f"number IN ({number})")


def test_what_another_process_wrote_is_read(guild):
    known = guild.snapshot
    theirs = describe(guild, "Tom", "Theirs")
    ours, after = commit_from(known, guild.seat("Mara"), "ourwords")
    assert notes(after) == {theirs: "Theirs", ours: "ourwords"}
    assert after == loading.current(known.table.id)


def test_what_was_rolled_back_is_forgotten(guild):
    known = guild.snapshot
    with transaction.atomic():
        commit_from(known, guild.seat("Tom"), "lostwords")
        transaction.set_rollback(True)
    ours, after = commit_from(known, guild.seat("Mara"), "ourwords")
    assert notes(after) == {ours: "ourwords"}
    assert after == loading.current(known.table.id)


def test_an_action_that_is_refused_after_writing_leaves_nothing(guild, monkeypatch):
    finish = GuildContext.finish

    def refusing(context):
        finish(context)
        raise Refusal("No.")

    with monkeypatch.context() as patch:
        patch.setattr(GuildContext, "finish", refusing)
        with pytest.raises(Refusal):
            describe(guild, "Tom", "Lost")
    ours = describe(guild, "Mara", "Ours")
    assert notes(guild.snapshot) == {ours: "Ours"}


def test_a_copy_that_is_restored_has_nothing_from_later(guild):
    saved = describe(guild, "Tom", "Saved")
    file = exported(guild)
    describe(guild, "Tom", "Later")
    copy = Guild.of(imported(file))
    ours = describe(copy, "Mara", "Ours")
    assert notes(copy.snapshot) == {saved: "Saved", ours: "Ours"}
