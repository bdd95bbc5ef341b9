"""The job as people really play it: typing while others act, offline, and on other pages."""

from itertools import combinations

import pytest

from games.engine.people import SCREEN as ONLOOKER
from games.engine.people import Party, Person, Viewer
from games.engine.refusal import Refusal
from games.engine.view_context import ViewContext
from guild.job.registration import JOB
from guild.job.rules.handover import homecoming
from tests.guild.job.party import ASH, BRIN, COLE
from tests.guild.stale import send, type_in
from tests.support.sitting import SCREEN

ON_ASH = {"characters": [ASH], "amount": 2}


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        ([("job.rest", {"everyone": True, "length": "long"})], "a rest"),
        ([("job.end_evening", {}), ("job.begin_evening", {"evening": 2})], "a new evening"),
    ],
)
def test_damage_queued_before_a_rest_or_a_new_evening_is_refused(job, steps, name):
    seen, whole = job.snapshot.revision, job.sheet(ASH).hp
    for op, fields in steps:
        job.tap("Sam", op, **fields)
    with pytest.raises(Refusal, match=f"tapped before {name}"):
        send(job, "Mara", "job.damage", ON_ASH, seen=seen)
    assert job.sheet(ASH).hp == whole


def test_damage_queued_during_a_fight_still_lands_after_it(job):
    seen, whole = job.tap("Sam", "job.start_fight"), job.sheet(ASH).hp
    job.tap("Sam", "job.end_fight")
    send(job, "Mara", "job.damage", ON_ASH, seen=seen)
    assert job.sheet(ASH).hp == whole - 2


@pytest.mark.parametrize(
    ("sender", "op", "fields", "told"),
    [
        ("Sam", "job.call", {"test": "stealth", "characters": [ASH, COLE]}, {"Mara", "Priya"}),
        ("Sam", "job.call", {"test": "stealth"}, {"Mara", "Tom", "Priya"}),
        ("Sam", "job.set_fate", {"character": BRIN, "fate": "dead"}, {"Tom"}),
        ("Sam", "job.damage", {"characters": [BRIN], "amount": 99}, {"Tom"}),
        ("Sam", "job.stress", ON_ASH, {"Mara"}),
        ("Sam", "job.start_fight", {"faces": [1, 1, 20]}, {"Priya"}),
        ("Mara", "job.hand_tokens", {"character": ASH, "to": BRIN, "amount": 1}, {"Tom"}),
        ("Mara", "job.use", {"character": ASH, "item": "flask", "on": COLE}, {"Priya"}),
        ("Mara", "job.damage", ON_ASH, set()),
    ],
)
def test_a_move_concerns_the_players_whom_it_is_done_to(job, sender, op, fields, told):
    job.tap(sender, op, **fields)
    assert set(job.last.concerns or ()) == set(map(job.seat, told))


def test_last_words_go_home_as_typed_and_reach_the_table_only_when_said(job):
    job.tap("Sam", "job.set_fate", character=ASH, fate="dead")
    type_in(job, "Mara", "job.write_last_words", "words", "", "Mind the", character=ASH)
    assert homecoming(job.state).last_words == {ASH: "Mind the"}
    assert "Mind the" not in job.reads(SCREEN)
    job.tap("Mara", "job.last_words", character=ASH, words="Mind the rope.")
    assert "Mind the rope." in job.reads(SCREEN)


def test_two_writers_of_one_sheets_notes_both_keep_their_words(job):
    job.tap("Mara", "job.write_notes", character=ASH, notes="A key.")
    type_in(job, "Sam", "job.write_notes", "notes", "A key.", "Cursed! A key.", character=ASH)
    type_in(job, "Mara", "job.write_notes", "notes", "A key.", "A key. A map.", character=ASH)
    assert job.sheet(ASH).notes == "Cursed! A key. A map."


def test_the_end_of_an_evenings_note_joins_it_even_after_the_next_has_begun(job):
    type_in(job, "Sam", "job.write_left_off", "note", "", "At the", evening=1)
    job.tap("Sam", "job.end_evening")
    job.tap("Sam", "job.begin_evening", evening=2)
    type_in(job, "Sam", "job.write_left_off", "note", "At the", "At the door.", evening=1)
    job.tap("Sam", "job.end_evening", evening=1)
    assert (job.state.left_off, job.state.between_evenings) == ({1: "At the door."}, False)
    assert "not begun" in job.refused("Sam", "job.write_left_off", evening=3, note="Soon")


def test_a_job_is_drawn_and_recapped_whoever_sits_where_and_even_without_its_players(job):
    job.tap("Sam", "job.add_foes", name="Ogre", hp=9, hidden=True)
    job.tap("Sam", "job.start_fight")
    job.tap("Sam", "job.call", test="stress", dc=12, hidden=True)
    job.tap("Sam", "job.set_fate", character=BRIN, fate="dead")
    for evening in (2, 3, 4):
        job.tap("Sam", "job.end_evening")
        job.tap("Sam", "job.begin_evening", evening=evening)
    job.tap("Sam", "job.end_evening")
    people = (*job.snapshot.table.party.ring, Person(9, "Lou", has_device=False))
    rings = [ring for size in (1, 2, 5) for ring in combinations(people, size)]
    for party in (Party(ring, chair.seat) for ring in rings for chair in ring):
        assert "Ash, Tiefling Fighter 1, played by" in str(JOB.recap(job.state, party))
        viewers = (Viewer(seat, seat == party.chair, seat) for seat in party.seated)
        for viewer in (ONLOOKER, *viewers):
            assert JOB.view(job.state, ViewContext(viewer, party)).stage
