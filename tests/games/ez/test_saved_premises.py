import pytest

from games.engine.refusal import NeedsConfirmation
from games.ez.rules.premises import SAVED, saved
from games.models import TableKeepsake
from tests.games.ez.premises import OWN
from tests.support.sitting import SCREEN


def saved_premises(table):
    return saved([each for each in table.snapshot.keepsakes if each.kind == SAVED])


@pytest.fixture
def reused(table):
    """A second game, of a premise that was saved in the first."""
    table.tap("Sam", "ez.write", **OWN, save=True)
    table.tap("Sam", "table.start_game", kind="ez", after=1)
    table.tap("Sam", "ez.choose", premise="Moon Bakers", own=True)
    return table


def test_notes_added_to_a_saved_premise_are_saved_with_it_even_in_play(reused):
    reused.tap("Sam", "ez.note", problem="Yeast!", notes="Before")
    reused.tap("Sam", "ez.choose", premise="Moon Bakers", own=True)
    assert reused.state.secrets[1].notes == "Before"
    reused.tap("Sam", "ez.start")
    reused.tap("Sam", "ez.note", problem="Yeast!", notes="During")
    assert saved_premises(reused)["Moon Bakers"].secret.notes == "During"


def test_an_edit_changes_the_saved_copy_and_a_new_title_makes_a_second(reused):
    reused.tap("Sam", "ez.write", **OWN | {"setting": "Mars."}, editing=True)
    reused.tap("Sam", "ez.write", **OWN | {"title": "Moon Brewers"}, editing=True)
    settings = {key: each.told.setting for key, each in saved_premises(reused).items()}
    assert settings == {"Moon Bakers": "Mars.", "Moon Brewers": OWN["setting"]}


def test_notes_on_another_story_leave_the_saved_one_alone(reused):
    reused.tap("Sam", "ez.choose", premise="heist")
    reused.tap("Sam", "ez.note", notes="Trains")
    assert saved_premises(reused)["Moon Bakers"].secret.notes == ""


def test_a_second_tap_on_a_tile_keeps_its_notes_and_another_tile_can_be_undone(table):
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "ez.note", notes="Mine")
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "table.undo", entry=table.tap("Sam", "ez.choose", premise="space"))
    assert table.state.secrets[1].notes == "Mine"


def test_saving_under_a_name_that_exists_asks_first(reused):
    other = OWN | {"setting": "Mars.", "save": True}
    with pytest.raises(NeedsConfirmation, match="Moon Bakers is saved") as asked:
        reused.tap("Sam", "ez.write", **other)
    assert saved_premises(reused)["Moon Bakers"].told.setting == OWN["setting"]
    reused.tap("Sam", "ez.write", **other, **asked.value.arguments)
    assert saved_premises(reused)["Moon Bakers"].told.setting == "Mars."


def test_a_save_asks_before_it_takes_the_place_of_unsaved_writing(table):
    table.tap("Sam", "ez.write", **OWN)
    other = OWN | {"title": "Mars Bakers", "save": True}
    with pytest.raises(NeedsConfirmation, match="Moon Bakers is not saved") as asked:
        table.tap("Sam", "ez.write", **other)
    table.tap("Sam", "ez.write", **other, **asked.value.arguments)
    assert table.state.premise.title == "Mars Bakers"


def test_a_half_written_premise_is_stored_for_its_writer_alone(table):
    table.tap("Sam", "ez.draft", setting="A bakery on the mo")
    assert "bakery on the mo" in table.page("Sam")
    table.tap("Sam", "table.hand_over", seat=2)
    seen = [table.page(name) for name in ("Mara", "Tom", SCREEN)]
    copy = table.get("Mara", "data/copy.json").getvalue().decode()
    assert "Priya" in copy
    assert "bakery" not in "".join([*seen, copy])


def test_no_amount_of_lore_hides_a_saved_premise_or_stops_one_being_saved(reused):
    lore = '{"kind":"lore","name":"A","text":"","by":"Tom"}'
    row = {"table_id": reused.snapshot.table.id, "number": reused.snapshot.revision}
    TableKeepsake.objects.bulk_create(
        TableKeepsake(**row, kind="zero.lore", key=n, json=lore) for n in range(5000)
    )
    reused.tap("Sam", "ez.write", **OWN | {"title": "Mars Bakers"}, save=True)
    assert set(saved_premises(reused)) == {"Moon Bakers", "Mars Bakers"}
