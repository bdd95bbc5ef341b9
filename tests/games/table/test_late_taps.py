"""A tap that waited, was resent or came from a stale form happens once, or is told why not."""

import pytest

from games import limits
from games.engine.refusal import Refusal
from games.engine.text import STORY_LIMIT
from games.models import Entry, Table
from games.table.commit import gate, taps
from games.table.commit.lateness import OLDEST_MINUTES
from games.zero import demo as zero_demo
from guild import demo as guild_demo
from guild.job import demo as job_demo
from tests.support.sitting import Sitting


def send(table, name, op, args, **envelope):
    """As a browser would, with what it knows of the tap's past. Returns the result."""
    campaign = table.snapshot.table
    message = {"id": f"t{table.snapshot.revision}", "op": op, "args": args} | envelope
    (result,) = gate.commit([taps.read(campaign.id, campaign.keys[table.seat(name)], message)], {})
    return result


def type_note(table, was, text, **envelope):
    return send(
        table, "Mara", "tools.note", {"text": text}, was={"text": was}, autosave=True, **envelope
    )


def note(table):
    return table.snapshot.tools.state.notes[table.seat("Mara")][1]


def test_a_stale_box_keeps_the_newer_text_as_well_as_its_own(table):
    type_note(table, "", "The butler")
    type_note(table, "The butler", "The old butler")
    type_note(table, "The butler", "The butler lies ")
    assert note(table) == "The old butler lies"


def test_a_field_left_alone_follows_what_is_stored(table):
    type_note(table, "", "Newer")
    assert send(table, "Mara", "tools.note", {"text": "Older"}, untouched=["text"]).idle
    assert note(table) == "Newer"


def test_a_merge_that_would_overflow_its_box_is_refused_and_drops_nothing(table):
    type_note(table, "", "a" * STORY_LIMIT)
    assert "too long" in type_note(table, "", "b").refused
    assert note(table) == "a" * STORY_LIMIT


def test_typing_stores_its_text_once_however_often_it_is_rewritten(table):
    type_note(table, "", "a" * STORY_LIMIT)
    size = Table.objects.get().size
    for was, text in zip("abc", "bcd", strict=True):
        type_note(table, was * STORY_LIMIT, text * STORY_LIMIT)
    assert note(table) == "d" * STORY_LIMIT
    assert 0 < Table.objects.get().size - size < STORY_LIMIT / 2
    assert "bbb" not in str(list(Entry.objects.values()))


def test_a_full_table_refuses_play_and_still_lets_people_in(table):
    Table.objects.update(size=limits.TABLE_BYTES + 1)
    assert "This table is full" in table.refused("Mara", "tools.send", text="Hello")
    table.join("Nell")
    assert "This table is full" in type_note(table, "", "Word").refused


def test_an_old_tap_is_refused_with_its_age_but_old_words_are_taken(table):
    roll = ("Mara", "tools.roll", {"text": "d20"})
    assert "waited 26 hours" in send(table, *roll, age=26 * 3600).refused
    assert not send(table, *roll, age=OLDEST_MINUTES * 60).refused
    assert not type_note(table, "", "Yesterday’s clue", age=26 * 3600).refused
    assert note(table) == "Yesterday’s clue"


def test_nothing_lands_in_a_later_game_than_it_was_made_in(story):
    seen = story.snapshot.revision
    story.tap("Sam", "table.start_game", kind="ez", after=1)
    story.tap("Sam", "ez.choose", premise="heist")
    story.tap("Sam", "ez.start")
    answer = ("Mara", "ez.answer", {"question": "1.0", "answer": "Lenz"})
    typing = {"was": {"answer": ""}, "autosave": True}
    assert "an earlier game" in send(story, *answer, seen=seen, **typing).refused
    assert not send(story, *answer, seen=story.snapshot.revision, **typing).refused


def test_a_tap_from_before_a_turning_point_is_refused_unless_it_was_queued_behind_it(db):
    table = Sitting.of(zero_demo.make())
    seen, wren = table.snapshot.revision, table.state.cast[2].number
    scene = table.tap("Sam", "zero.new_scene", scene=3, tap_id="scene")
    hurt = ("Sam", "zero.set_health", {"character": wren, "health": 1})
    assert "before a new scene" in send(table, *hurt, seen=seen).refused
    assert not send(table, "Mara", "tools.roll", {"text": "d6"}, seen=seen).refused
    assert not send(table, *hurt, seen=seen, follows=["scene"]).refused
    assert table.snapshot.revision == scene + 2


def test_queued_damage_does_not_land_after_a_new_evening(db):
    table = Sitting.of(job_demo.make())
    seen, gm, hurt = table.snapshot.revision, guild_demo.gm(table), guild_demo.party(table)[1]
    table.tap(gm, "job.end_evening")
    table.tap(gm, "job.begin_evening", evening=3)
    damage = {"characters": [hurt.number], "amount": 1}
    assert (
        "Too late"
        in send(table, guild_demo.player(table, hurt.seat), "job.damage", damage, seen=seen).refused
    )


def test_a_tap_that_changed_nothing_still_changes_nothing_when_it_is_resent(table):
    table.tap("Mara", "table.pause", paused=True)
    table.tap("Tom", "table.pause", paused=False)
    table.tap("Priya", "table.pause", paused=False, tap_id="lost")
    table.tap("Mara", "table.pause", paused=True)
    table.tap("Priya", "table.pause", paused=False, tap_id="lost")
    assert table.snapshot.table.paused


def test_carrying_on_lifts_only_the_pause_that_was_on_the_screen(table):
    seen = table.tap("Mara", "table.pause", paused=True)
    table.tap("Tom", "table.pause", paused=False)
    again = table.tap("Mara", "table.pause", paused=True)
    carry_on = ("Priya", "table.pause", {"paused": False})
    assert "paused again" in send(table, *carry_on, seen=seen).refused
    assert not send(table, *carry_on, seen=again).snapshot.table.paused


def test_a_pause_stops_a_payout(db):
    table = Sitting.of(guild_demo.make())
    table.tap(guild_demo.gm(table), "table.pause", paused=True)
    with pytest.raises(Refusal, match="The table is paused"):
        guild_demo.pay(table)
    table.tap(guild_demo.gm(table), "table.pause", paused=False)
    guild_demo.pay(table)
    assert guild_demo.guild_at(table).phase == "downtime"


def test_a_pause_loses_no_typing(story):
    story.tap("Tom", "table.pause", paused=True)
    answer = ("Mara", "ez.answer", {"question": "1.0", "answer": "Lenz"})
    assert "paused" in send(story, *answer).refused
    assert not send(story, *answer, was={"answer": ""}, autosave=True).refused
    assert "Lenz" in story.reads("Sam")


def test_a_tap_with_thousands_of_values_is_refused_before_they_are_checked(table):
    with pytest.raises(Refusal, match="too much to send"):
        send(table, "Mara", "zero.prepare", {"bonus": [["x"] * taps.MOST_VALUES]})
