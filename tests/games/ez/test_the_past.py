import gzip
from copy import deepcopy
from itertools import permutations

import pytest

from games.engine.people import SCREEN as NO_SEAT
from games.engine.people import Party, Person, Viewer
from games.engine.view_context import ViewContext
from games.ez.registration import EZ
from games.models import Seat
from games.table.archive.version_2_ez import record_questions
from tests.data.shapes import FIXTURES
from tests.data.tables import imported
from tests.support.sitting import SCREEN

OWED = "What did Tom once do for you"
SUSPECTED = "suspect that Priya sank"

CHANGES = {
    "a latecomer": lambda table: table.tap(
        "Sam", "table.move_seat", seat=table.join("Lou"), place=2
    ),
    "a new order": lambda table: table.tap("Sam", "table.move_seat", seat=4, place=2),
    "a leaver": lambda table: table.tap("Sam", "table.remove_seat", seat=3),
    "a new GM": lambda table: table.tap("Sam", "table.hand_over", seat=3),
    "a new name": lambda table: table.tap("Tom", "ez.answer", question="1.0", answer="Fingers"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_typed_answer_keeps_the_wording_that_it_was_given_under(story, change):
    story.tap("Mara", "ez.answer", question="2.1", answer="He took the fall")
    CHANGES[change](story)
    story.tap("Mara", "ez.answer", question="2.1", answer="He took the fall in Lyon")
    assert OWED in story.reads("Mara")
    assert OWED in story.reads(SCREEN, "recap/1/")


@pytest.mark.parametrize("change", CHANGES)
def test_so_does_an_answer_that_was_only_spoken(table, change):
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.start")
    for number in (1, 2):
        for seat in (2, 3, 4):
            table.tap("Sam", "ez.pass", seat=seat, round=number)
    CHANGES[change](table)
    assert OWED in table.reads("Mara")
    assert SUSPECTED in table.reads("Mara")


@pytest.mark.parametrize("change", ["a latecomer", "a leaver", "a new GM"])
def test_every_screen_and_recap_opens_whatever_happens_after_the_end(story, change):
    story.tap("Mara", "ez.answer", question="2.1", answer="He took the fall")
    story.tap("Sam", "ez.end")
    CHANGES[change](story)
    for viewer in ("Sam", "Mara", SCREEN):
        assert "The end" in story.reads(viewer)
        assert OWED in story.reads(viewer, "recap/1/")


def test_a_game_in_any_phase_is_drawn_and_told_with_any_party(table):
    states = []
    for op, args in (
        ("choose", {"premise": "heist"}),
        ("start", {}),
        ("answer", {"question": "2.1", "answer": "Lyon", "acting_for": "Mara"}),
        ("begin", {}),
        ("open", {"actor": 2}),
    ):
        number = table.tap("Sam", f"ez.{op}", **args)
        states.append(table.state)
    table.tap("Sam", "ez.roll", challenge=number)
    table.tap("Sam", "ez.end")
    people = [Person(seat, f"Seat {seat}") for seat in range(1, 6)]
    for ring in (ring for size in (1, 2, 3) for ring in permutations(people, size)):
        party = Party(ring, ring[0].seat, tuple(each for each in people if each not in ring))
        viewers = [NO_SEAT, *(Viewer(each.seat, each is ring[0], each.seat) for each in ring)]
        for state in (*states, table.state):
            assert EZ.recap(state, party)[0].heading == "The Midnight Meridian"
            for viewer in viewers:
                assert EZ.view(state, ViewContext(viewer, party)).cast


def test_a_game_from_format_1_is_given_the_wording_that_it_would_have_stored(story):
    story.tap("Tom", "ez.answer", question="1.0", answer="Fingers")
    story.tap("Mara", "ez.answer", question="2.1", answer="He took the fall")
    document = story.snapshot.game.document
    old = deepcopy(document)
    for character in old["cast"].values():
        del character["asked"], character["replies_to"]
    record_questions(old, 1, Seat.objects.values())
    assert old == document
    assert "Fingers" in old["cast"]["2"]["asked"]["2.1"]


def test_an_export_from_format_1_has_each_answer_under_its_question(db):
    table = imported(gzip.decompress((FIXTURES / "version-1/ez.json.gz").read_bytes()))
    answered = [each for each in table.state.cast.values() if each.answers]
    assert answered
    for character in answered:
        assert character.replies_to.keys() == character.answers.keys()
