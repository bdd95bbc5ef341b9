from contextlib import nullcontext

import pytest
from django.db import OperationalError

from games.engine.dice import FacesNeeded
from games.engine.people import SCREEN, Viewer
from games.engine.refusal import Refusal
from games.ez import demo
from games.ez.registration import EZ
from games.ez.rules import challenges
from games.models import Entry, Game
from games.table.actions.script import Script
from games.table.commit import applying, broadcast, gate, loading, sql, taps


def tap_of(table, name, op, tap_id, **args):
    campaign = table.snapshot.table
    return taps.read(
        campaign.id, campaign.keys[table.seat(name)], {"id": tap_id, "op": op, "args": args}
    )


def test_only_the_chair_acts_for_another_seat_and_the_journal_says_so(story):
    number = story.tap("Sam", "ez.open", actor=2)
    spend = {"challenge": number, "stake": 1, "acting_for": "Tom"}
    assert "Only the GM" in story.refused("Mara", "ez.spend", **spend)
    story.tap("Sam", "ez.spend", **spend)
    assert story.state.challenge.stakes == {3: 1}
    assert "Tom helps. Sam acted for Tom" in story.reads("Mara")


def test_real_dice_are_asked_for_checked_and_marked(story):
    number = story.tap("Sam", "ez.open", actor=2)
    with pytest.raises(FacesNeeded) as asked:
        story.tap("Sam", "ez.roll", challenge=number, faces=[])
    assert (asked.value.count, asked.value.sides) == (1, 6)
    assert "A d6 has no 7" in story.refused("Sam", "ez.roll", challenge=number, faces=[7])
    assert "More dice" in story.refused("Sam", "ez.roll", challenge=number, faces=[1, 1])
    story.tap("Sam", "ez.roll", challenge=number, faces=[2])
    assert story.last.by_hand


def test_the_server_rolls_when_no_faces_are_entered(story, loaded_dice):
    loaded_dice.append(5)
    story.tap("Sam", "ez.roll", challenge=story.tap("Sam", "ez.open", actor=2))
    assert (story.last.faces[0].value, story.last.by_hand) == (5, False)


def test_a_resent_tap_happens_once_even_after_the_game_has_moved_on(story):
    number = story.tap("Sam", "ez.open", actor=2, tap_id="first")
    after = story.tap("Sam", "ez.roll", challenge=number)
    assert story.tap("Sam", "ez.open", actor=2, tap_id="first") == after
    assert story.state.challenge is None


def test_saying_the_same_thing_twice_has_one_effect(story):
    number = story.tap("Sam", "ez.open", actor=2)
    revisions = {story.tap("Tom", "ez.spend", challenge=number, stake=1) for _ in range(2)}
    assert len(revisions) == 1


def test_each_tap_in_a_batch_stands_on_its_own(story, monkeypatch):
    number = story.tap("Sam", "ez.open", actor=2)
    monkeypatch.setattr(challenges.Cancel, "apply", lambda *_: 1 / 0)
    batch = [
        tap_of(story, "Mara", "ez.spend", "a", challenge=number, stake=1),
        tap_of(story, "Tom", "ez.roll", "b", challenge=number),
        tap_of(story, "Sam", "ez.cancel", "c", challenge=number),
        tap_of(story, "Priya", "ez.spend", "d", challenge=number, stake=-1),
    ]
    refusals = [result.refused for result in gate.commit(batch, {})]
    assert refusals == ["", "Only the GM can do that.", gate.FAULT, ""]
    assert story.state.challenge.stakes == {2: 1, 4: -1}


def test_a_failed_write_stores_nothing_and_tells_nobody(
    story, monkeypatch, django_capture_on_commit_callbacks
):
    before, write = story.snapshot, sql.write

    def full_disk(*arguments):
        write(*arguments)
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(sql, "write", full_disk)
    with django_capture_on_commit_callbacks() as told, pytest.raises(OperationalError):
        story.tap("Sam", "ez.open", actor=2)
    assert (loading.current(before.table.id), told) == (before, [])


def test_the_table_is_told_only_after_the_commit(
    story, monkeypatch, django_capture_on_commit_callbacks
):
    told = []

    async def hear(revisions):
        told.append(revisions)

    monkeypatch.setattr(broadcast, "publish_revisions", hear)
    with django_capture_on_commit_callbacks(execute=True):
        revision = story.tap("Sam", "ez.open", actor=2)
        assert told == []
    assert told == [{story.snapshot.table.id: revision}]


def test_a_stale_snapshot_is_never_built_on(story):
    stale = story.snapshot
    number = story.tap("Sam", "ez.open", actor=2)
    spend = tap_of(story, "Tom", "ez.spend", "x", challenge=number, stake=1)
    assert gate.submit(spend, stale).game.state.challenge.stakes == {3: 1}


def test_a_key_from_another_table_is_nobody_here(story):
    other = type(story)("ez", "Next Door", "Alex").snapshot.table
    tap = tap_of(story, "Sam", "ez.end", "x")._replace(key=other.keys[1])
    with pytest.raises(Refusal, match="no longer have a seat"):
        gate.submit(tap)


def test_the_check_that_draws_the_buttons_guards_the_commands(story):
    number = story.tap("Sam", "ez.open", actor=2)

    def allowed(viewer):
        return {move.op for move in EZ.moves if move.why_not(story.state, viewer) is None}

    assert allowed(Viewer(3, False, 3)) == {"ez.spend", "ez.answer"}
    assert not allowed(SCREEN)
    assert "ez.roll" not in story.page("Tom")
    assert story.refused("Tom", "ez.roll", challenge=number) == "Only the GM can do that."


def test_the_pause_stops_the_game_and_nothing_stores_who_pressed_it(story):
    number = story.tap("Tom", "table.pause", paused=True)
    entry = Entry.objects.get(number=number)
    assert (entry.seat, entry.sender, entry.byline) == (None, None, "")
    assert "paused" in story.refused("Sam", "ez.open", actor=2)
    story.tap("Mara", "table.pause", paused=False)
    story.tap("Sam", "ez.open", actor=2)


def test_history_is_read_as_stored_when_the_rules_change(story, monkeypatch):
    story.tap("Sam", "ez.roll", challenge=story.tap("Sam", "ez.open", actor=2), faces=[3])
    before = story.page("Mara")
    monkeypatch.setattr("games.ez.rules.resolution.HIGHEST_SUCCESS", 1)
    assert "Success." in before
    assert story.page("Mara") == before


@pytest.mark.parametrize(
    ("args", "sentence"),
    [
        ({}, "Actor is missing."),
        ({"actor": "two"}, "Actor must be a whole number."),
        ({"actor": 2, "goal": "x" * 301}, "Goal is too long: the most is 300 characters."),
        ({"actor": 99}, "That seat is not at this table."),
        ({"actor": 1}, "That seat is the GM's. Choose a player."),
        ({"actor": 2, "die": 1}, "Die is not valid. Reload the page and try again."),
    ],
)
def test_a_bad_command_is_refused_with_a_sentence(story, args, sentence):
    assert story.refused("Sam", "ez.open", **args) == sentence


def test_a_state_stored_without_its_newer_fields_can_be_followed_and_played_on(table):
    Game.objects.filter(kind="tools").update(state="{}")
    known = loading.current(table.snapshot.table.id)
    gate.submit(tap_of(table, "Mara", "tools.send", "elsewhere", text="Hello"))
    after = gate.submit(tap_of(table, "Tom", "tools.note", "here", text="A clue"), known)
    assert after == loading.current(after.table.id)


def test_taps_sent_together_do_what_they_would_one_by_one(db, monkeypatch):
    monkeypatch.setattr(applying, "chance", lambda sides: 1)
    batched = demo.make().snapshot
    monkeypatch.setattr(Script, "together", lambda script: nullcontext())
    single = demo.make().snapshot
    assert loading.current(batched.table.id) == batched
    assert (batched.game.state, batched.journal) == (single.game.state, single.journal)


def test_a_refusal_among_taps_sent_together_is_raised_and_the_others_stand(db):
    table = Script("ez", "The Griffin", "Sam", "Mara")

    def send():
        with table.together():
            table.tap("Mara", "ez.start")
            table.tap("Mara", "tools.send", text="Ready")

    with pytest.raises(Refusal, match="GM"):
        send()
    assert "Ready" in table.snapshot.journal[0].text
