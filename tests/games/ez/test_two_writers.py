"""A form that was drawn before somebody else's change overwrites none of it."""

import secrets

from games.table.commit import gate, taps
from tests.games.ez.premises import OWN
from tests.games.ez.test_premises_follow_their_owner import new_table, opened
from tests.games.ez.test_saved_premises import saved_premises


def types(table, sender, op, was, **args):
    """Send a form as a browser would. `was` has what each edited box started from."""
    info = table.snapshot.table
    message = {"id": secrets.token_hex(8), "op": op, "args": args, "was": was}
    message["untouched"] = [name for name in args if name not in was]
    gate.submit(taps.read(info.id, info.keys[table.seat(sender)], message))


def test_a_players_answer_keeps_the_gms_correction(story):
    story.tap("Sam", "ez.answer", acting_for="Tom", question="1.1", answer="Safes")
    types(story, "Tom", "ez.answer", {"answer": "Saffes"}, question="1.1", answer="Saffes, locks")
    assert story.state.cast[3].answers["1.1"] == "Safes, locks"


def test_a_goal_keeps_both_devices_words(story):
    number = story.tap("Sam", "ez.open", actor=2, goal="Climb the roof")
    types(story, "Sam", "ez.describe", {"goal": "the roof"}, challenge=number, goal="the roof now")
    assert story.state.challenge.goal == "Climb the roof now"


def test_an_edit_keeps_the_notes_typed_since_its_form_was_drawn(table):
    table.tap("Sam", "ez.write", **OWN)
    table.tap("Sam", "ez.note", problem=OWN["problem"], notes="The oven is alive")
    types(table, "Sam", "ez.write", {"genre": ""}, **OWN, genre="Farce", notes="", editing=True)
    assert table.state.premise.genre == "Farce"
    assert table.state.secrets[1].notes == "The oven is alive"


def test_notes_keep_what_was_added_to_the_saved_premise_at_another_table(db):
    here, there = new_table(), new_table()
    sam = opened(here, there)
    here.tap("Sam", "ez.write", **OWN, notes="Ovens", save=True)
    sam.page(there)
    there.tap("Sam", "ez.choose", premise="Moon Bakers", own=True)
    there.tap("Sam", "ez.note", problem="Yeast!", notes="Hot Ovens")
    sam.page(here)
    types(here, "Sam", "ez.note", {"notes": "Ovens"}, problem=OWN["problem"], notes="Ovens bite")
    secret = saved_premises(here)["Moon Bakers"].secret
    assert (secret.problem, secret.notes) == ("Yeast!", "Hot Ovens bite")
