"""A form that was drawn before somebody else's change overwrites none of it."""

import secrets

from games.table.commit import gate, taps
from tests.games.ez.premises import OWN, edit, run_own, shelf
from tests.games.ez.test_premises_follow_their_owner import new_table, opened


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


def test_notes_keep_what_the_editor_has_added_since_their_form_was_drawn(table):
    key = run_own(table, notes="Ovens")
    edit(table, key, problem="Yeast!", notes="Hot Ovens")
    types(table, "Sam", "ez.note", {"notes": "Ovens"}, problem=OWN["problem"], notes="Ovens bite")
    secret = shelf(table)[key].secret
    assert (secret.problem, secret.notes) == ("Yeast!", "Hot Ovens bite")


def test_notes_keep_what_was_added_to_the_saved_premise_at_another_table(db):
    here, there = new_table(), new_table()
    sam = opened(here, there)
    key = run_own(here, notes="Ovens")
    sam.page(there)
    there.tap("Sam", "ez.choose", premise=key, own=True)
    there.tap("Sam", "ez.note", problem="Yeast!", notes="Hot Ovens")
    sam.page(here)
    types(here, "Sam", "ez.note", {"notes": "Ovens"}, problem=OWN["problem"], notes="Ovens bite")
    secret = shelf(here)[key].secret
    assert (secret.problem, secret.notes) == ("Yeast!", "Hot Ovens bite")
