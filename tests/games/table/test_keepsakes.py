import pytest

from games import limits
from games.table.commit import keepsake_store
from games.zero.rules.world import LEGEND
from tests.games.zero.evening import Evening


@pytest.fixture
def full(db, monkeypatch):
    """A game of Zero Commitment, at a table with no room for more."""
    monkeypatch.setattr(limits, "KEEPSAKES", 2)
    table = Evening("zero", "The Test Table", "Sam", "Mara", "Tom", "Priya").begin()
    for name in ("Omen", "Portent"):
        table.tap("Tom", "zero.add_lore", kind="lore", name=name)
    return table


@pytest.mark.parametrize("finished", [True, False])
def test_a_full_table_can_end_its_game_and_start_another_but_takes_no_more_lore(full, finished):
    if finished:
        full.finish()
    assert "already keeps" in full.refused("Tom", "zero.add_lore", kind="lore", name="Sign")
    full.play_again()
    assert "Played by Mara" in full.reads("Tom", "world/")


def test_a_full_table_can_still_edit_what_it_has(full):
    key = full.snapshot.keepsakes[0].key
    full.tap("Tom", "zero.edit_lore", key=key, kind="lore", name="Sign")
    assert "Sign" in full.reads("Tom", "world/")


def test_one_kind_does_not_push_another_out_of_reach(db, monkeypatch):
    monkeypatch.setattr(keepsake_store, "KEEPSAKES_AT_HAND", 3)
    table = Evening("zero", "The Test Table", "Sam", "Mara", "Tom", "Priya").begin()
    table.play_again()
    for number in range(4):
        table.tap("Tom", "zero.add_lore", kind="lore", name=f"Omen {number}")
    assert [each.kind == LEGEND for each in table.snapshot.keepsakes] == [False] * 3 + [True] * 3
