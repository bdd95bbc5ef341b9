import pytest

from games.zero.selectors.chronicle import PER_PAGE
from tests.games.zero.evening import NAMES, SHEET
from tests.support.sitting import SCREEN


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


def test_characters_and_stories_reach_the_world_from_a_game_that_never_had_a_scene(empty):
    for player, name in NAMES.items():
        empty.tap(player, "zero.create", name=name, **SHEET)
    empty.tap("Sam", "zero.start_exercise", kind="wheel")
    empty.write("Mara", "He owns a goose.")
    empty.step("zero.close_exercise")
    empty.tap("Sam", "zero.start_exercise", kind="wheel")
    empty.write("Tom", "She is half fish.")
    empty.play_again()
    world = empty.reads("Priya", "world/")
    for kept in ("Played by Priya", "He owns a goose. Mara", "She is half fish. Tom"):
        assert kept in world


def test_a_shuffle_that_is_put_away_with_its_game_stays_secret(game):
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    game.write("Mara", "A changeling")
    game.play_again()
    assert "changeling" not in game.reads("Sam", "world/")


def test_lore_is_edited_in_its_place_by_its_author_or_the_gm(game):
    key = str(game.tap("Tom", "zero.add_lore", kind="lore", name="Omen", text="Two mons"))
    game.tap("Mara", "zero.add_lore", kind="place", name="Low Minster")
    fields = {"key": key, "kind": "lore", "name": "Omen"}
    assert "Only Tom or the GM" in game.refused("Mara", "zero.edit_lore", text="No", **fields)
    assert "Edit Omen" not in game.reads("Mara", "world/")
    game.tap("Tom", "zero.edit_lore", text="Two moons", **fields)
    game.types("Sam", "zero.edit_lore", {"text": "Two mons"}, text="Two mons rise", **fields)
    assert "Low Minster Added by Mara lore Omen Added by Tom Two moons rise" in game.reads(
        "Priya", "world/"
    )
    game.tap("Sam", "zero.strike", kind="zero.lore", key=key)
    assert "no such entry" in game.refused("Tom", "zero.edit_lore", **fields)


def test_the_gm_edits_a_legend_and_its_stories(next_week):
    key = next(each.key for each in next_week.snapshot.keepsakes if '"Wren"' in each.json)
    assert 'name="passages.story0_0"' in next_week.page("Sam", "world/")
    fields = {"key": key, "name": "Wrenna", "epilogue": "She taxes ferries now."}
    assert "Only the GM" in next_week.refused("Mara", "zero.edit_legend", **fields)
    next_week.tap("Sam", "zero.edit_legend", passages={"story0_0": "She sold it."}, **fields)
    world = next_week.reads("Tom", "world/")
    assert "Wrenna rose to high office Played by Mara" in world
    assert "She sold it. Priya She taxes ferries now." in world
    assert "She taxes ferries now." in next_week.stage(SCREEN)


def test_once_the_world_remembers_a_game_its_entries_offer_no_undo(game):
    game.on("Mara", "zero.learn", name="Spark")
    assert "table.undo" in game.page("Sam")
    game.tap("Sam", "zero.set_ending", ending=True)
    game.tap("Sam", "zero.end")
    assert "table.undo" not in game.page("Sam")
