import json

import pytest

from games.ez.rules.premises import Draft, ready_made
from games.models import Game, TableKeepsake
from tests.games.ez.premises import edit, read_again, run_own, saved_by_format_1, shelf, write
from tests.support.sitting import SCREEN


@pytest.fixture
def key(table):
    """Of tonight's premise, which is the GM's own."""
    return run_own(table)


def test_notes_added_to_a_saved_premise_are_saved_with_it_even_in_play(table, key):
    table.tap("Sam", "stories.add", key=key, at="scenes", row="ovens")
    table.tap("Sam", "ez.note", problem="Yeast!", notes="Before")
    table.tap("Sam", "ez.choose", premise=key, own=True)
    assert table.state.secrets[1].notes == "Before"
    table.tap("Sam", "ez.start")
    table.tap("Sam", "ez.note", problem="Yeast!", notes="During")
    assert shelf(table)[key].secret.notes == "During"
    assert shelf(table)[key].card("ovens")


def test_players_see_an_edit_when_play_starts_and_not_as_it_is_typed(table, key):
    edit(table, key, setting="A bakery on Mars.")
    assert "on Mars" in table.page("Sam")
    assert "on Mars" not in table.page("Mara") + table.page(SCREEN)
    table.tap("Sam", "ez.start")
    assert "on Mars" in table.page("Mara")


def test_the_problem_that_is_revealed_is_the_editors_latest(table):
    key = run_own(table, problem="")
    table.tap("Sam", "ez.start")
    table.tap("Sam", "ez.begin")
    assert "no central problem" in table.refused("Sam", "ez.reveal")
    edit(table, key, problem="The dough is rising.")
    assert "Reveal the problem" in table.reads("Sam")
    table.tap("Sam", "ez.reveal")
    assert table.state.problem == "The dough is rising."


def test_notes_on_another_story_leave_the_saved_one_alone(table, key):
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.note", notes="Trains")
    assert shelf(table)[key].secret.notes == ""


def test_a_second_tap_on_a_tile_keeps_its_notes_and_another_tile_can_be_undone(table):
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.note", notes="Mine")
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "table.undo", entry=table.tap("Sam", "ez.choose", premise="space"))
    assert table.state.secrets[1].notes == "Mine"
    assert table.state.storyline.outline_of(1).key == "heist"


def test_editing_a_ready_made_premise_makes_one_copy_with_its_scenes_and_the_gms_notes(table):
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.note", notes="Mine")
    for _ in range(2):
        table.tap("Sam", "ez.adapt")
    ((key, copy),) = shelf(table).items()
    assert (copy.scenes, copy.secret.notes) == (ready_made()["heist"].scenes, "Mine")
    assert table.state.storyline.outline_of(1).key == key


def test_a_premise_saved_by_format_1_opens_whole_and_takes_scenes(table):
    saved_by_format_1(table, "Salt & Iron / #2?", "You bake.")
    write(table)
    table.tap("Sam", "ez.choose", premise="Salt & Iron / #2?", own=True)
    editor = table.page("Sam", "adventure/?key=Salt+%26+Iron+%2F+%232%3F&own=1")
    for words in ("Farce", "The moon.", "You bake.", "Who?", "Why {left}?", "Yeast!", "Ovens"):
        assert words in editor
    table.tap("Sam", "stories.add", key="Salt & Iron / #2?", at="scenes", row="ovens")
    table.tap("Sam", "ez.start")
    table.tap("Sam", "ez.begin")
    table.tap("Sam", "ez.new_scene", scene=1, card="ovens")
    assert table.state.storyline.playing(1) == "ovens"


def test_a_premise_left_unfinished_in_the_old_form_moves_to_the_shelf_with_every_word(table):
    draft = dict.fromkeys(Draft.model_fields.keys() - {"save"}, "")
    draft |= {"setting": "A bakery on the mo", "alone": "\n".join(f"Q{n}?" for n in range(9))}
    games = Game.objects.filter(table=table.snapshot.table.id, kind="ez")
    games.update(state=json.dumps(json.loads(games.get().state) | {"drafts": {"1": draft}}))
    read_again(table)
    assert "Carry on writing" in table.reads("Sam")
    table.tap("Sam", "ez.shelve_draft")
    (kept,) = shelf(table).values()
    assert kept.told.setting == "A bakery on the mo"
    assert (len(kept.told.alone), kept.secret.notes) == (8, "Q8?")
    assert "Carry on writing" not in table.reads("Sam")


def test_no_amount_of_lore_hides_a_saved_premise_or_stops_one_being_saved(table, key):
    lore = '{"kind":"lore","name":"A","text":"","by":"Tom"}'
    row = {"table_id": table.snapshot.table.id, "number": table.snapshot.revision}
    TableKeepsake.objects.bulk_create(
        TableKeepsake(**row, kind="zero.lore", key=n, json=lore) for n in range(5000)
    )
    write(table, title="Mars Bakers")
    assert {each.name for each in shelf(table).values()} == {"Moon Bakers", "Mars Bakers"}
