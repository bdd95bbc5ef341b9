import pytest

from games.screens.world import PER_PAGE
from tests.support.sitting import SCREEN
from tests.zero.evening import SHEET


@pytest.fixture
def next_week(game):
    game.tap("Sam", "zero.start_exercise", kind="wheel")
    game.write("Priya", "She once stole a bridge.")
    game.step("zero.close_exercise")
    game.on("Mara", "zero.depart", fate="crowned")
    game.on("Mara", "zero.epilogue", epilogue="She taxes bridges now.")
    game.tap("Tom", "zero.add_lore", kind="place", name="Low Minster", text="Dry twice a day.")
    game.finish()
    game.play_again()
    return game


def test_nobody_carries_over_and_the_next_game_opens_with_the_chronicle(next_week):
    assert not next_week.state.everyone()
    for viewer in ("Sam", "Mara", SCREEN):
        opening = next_week.reads(viewer)
        assert "Wren rose to high office. She taxes bridges now." in opening
        assert "Low Minster Dry twice a day." in opening
    assert "She once stole a bridge. Priya" in next_week.reads("Tom", "world/")


def test_prompts_draw_on_past_characters_and_places(next_week):
    for player in ("Mara", "Tom", "Priya"):
        next_week.tap(player, "zero.create", name=player, **SHEET)
    next_week.tap("Sam", "zero.start_exercise", kind="wheel")
    prompts = " ".join(paper.prompt for paper in next_week.state.exercise.papers.values())
    assert any(name in prompts for name in ("Wren", "Odo", "Vesna"))
    assert "Low Minster" in prompts
    assert "{" not in prompts


def test_a_game_put_away_unfinished_still_leaves_its_characters(game):
    game.play_again()
    assert "Wren slipped out of the story" in game.reads("Tom", "world/")


def test_the_chronicle_is_paged_newest_first_and_can_be_filtered(next_week):
    for n in range(PER_PAGE):
        next_week.tap("Tom", "zero.add_lore", kind="lore", name=f"Omen {n}")
    assert "Played by" not in next_week.reads("Tom", "world/?page=nonsense")
    assert "Played by Mara" in next_week.reads("Tom", "world/?page=2")
    assert "Played by Mara" in next_week.reads("Tom", "world/?show=characters")


def test_lore_sent_twice_is_kept_once_and_only_the_gm_strikes_it(game):
    entry = game.tap("Tom", "zero.add_lore", kind="lore", name="Omen", text="Two moons")
    assert game.tap("Tom", "zero.add_lore", kind="lore", name="Omen", text="Two moons") == entry
    target = {"kind": "zero.lore", "key": str(entry)}
    assert "Only the GM" in game.refused("Tom", "zero.strike", **target)
    game.tap("Sam", "zero.strike", **target)
    assert "Two moons" not in game.reads("Tom", "world/")
