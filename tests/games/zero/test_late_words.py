"""Words reach what they were meant for, whatever the GM has done in the meantime."""

import pytest

from games.engine.audience import known_to
from tests.games.zero.evening import SHEET
from tests.support.sitting import SCREEN


def start(game, kind):
    return game.tap("Sam", "zero.start_exercise", kind=kind)


def late(game, player, round, text, was=""):
    game.types(player, "zero.write", {"text": was}, exercise=round, text=text)


def test_the_end_of_a_sentence_reaches_a_story_that_is_being_read_out(game):
    wheel = start(game, "wheel")
    game.write("Mara", "He owns a")
    game.step("zero.close_exercise")
    late(game, "Mara", wheel, "He owns a goose.", was="He owns a")
    assert "He owns a goose." in game.stage(SCREEN)
    assert "He owns a goose. (Mara)" in game.reads("Tom", "recap/1/")


def test_a_story_handed_in_offline_is_announced_and_read_after_the_others(game):
    wheel = start(game, "wheel")
    game.write("Tom", "She is half fish.")
    game.step("zero.close_exercise")
    game.tap("Priya", "zero.write", exercise=wheel, text="She stole a bridge.", done=True)
    assert game.last.text == "A late story about Wren has come in."
    assert "Story 1 of 2 Vesna" in game.stage(SCREEN)
    assert "Next story About Wren" in game.reads("Sam")


def test_a_late_story_is_not_taken_for_the_next_exercise(game):
    wheel = start(game, "wheel")
    game.step("zero.close_exercise")
    start(game, "wheel")
    late(game, "Mara", wheel, "He owns a goose.")
    assert "goose" in game.reads("Tom", "recap/1/")
    assert "goose" not in game.stage("Mara")


def test_undoing_the_collection_puts_late_words_back_on_their_paper(game):
    wheel = start(game, "wheel")
    collected = game.step("zero.close_exercise")
    late(game, "Mara", wheel, "He owns a goose.")
    game.tap("Sam", "table.undo", entry=collected)
    assert "He owns a goose." in game.stage("Mara")
    assert "goose" not in game.reads("Tom") + game.reads("Sam", f"as/{game.seat('Mara')}/")


def test_a_late_slip_reaches_whoever_drew_it_and_then_its_secret(game, loaded_dice):
    slips = start(game, "shuffle")
    game.step("zero.pass_slips")
    late(game, "Mara", slips, "Raised by lamplighters")
    assert "lamplighters" in game.stage("Tom")
    closed = game.step("zero.close_exercise")
    game.tap("Sam", "zero.tell", tale=f"{closed}-{game.of_player('Mara').number}")
    assert "Raised by lamplighters Mara" in game.stage(SCREEN)


@pytest.mark.parametrize("collected", [False, True])
def test_a_copy_for_one_seat_has_only_the_late_secrets_that_it_may_read(
    game, loaded_dice, collected
):
    slips = start(game, "shuffle")
    game.step("zero.pass_slips")
    late(game, "Mara", slips, "Raised by lamplighters")
    if collected:
        game.step("zero.close_exercise")
    knowing = set()
    for name in ("Sam", "Mara", "Tom", "Priya"):
        copy = known_to(game.seat(name), game.state)
        if "lamplighters" in copy.model_dump_json():
            knowing.add(name)
    assert knowing == {"Sam", "Mara", "Tom"}


def test_a_new_gm_cannot_write_over_a_collected_secret(game):
    game.join("Lou")
    slips = start(game, "shuffle")
    game.write("Mara", "Raised by lamplighters")
    game.step("zero.pass_slips")
    game.tap("Sam", "table.hand_over", seat=game.seat("Lou"))
    fields = {"acting_for": "Mara", "exercise": slips, "text": "No"}
    assert "of their own" in game.refused("Lou", "zero.write", **fields)


def test_words_for_an_exercise_that_was_called_off_are_refused(game):
    wheel = start(game, "wheel")
    game.step("zero.abandon_exercise")
    assert "closed" in game.refused("Mara", "zero.write", exercise=wheel, text="He owns")


def test_passing_the_pen_erases_nothing_and_cuts_nobody_short(game):
    grouping = start(game, "grouping")
    game.write("Tom", "She stole the")
    game.step("zero.take_pen", by="Priya")
    late(game, "Tom", grouping, "She stole the moon.", was="She stole the")
    late(game, "Priya", grouping, "She stole the moon. It was cheese.", was="She stole the moon.")
    game.step("zero.take_pen", by="Tom")
    late(game, "Tom", grouping, "Once she stole the moon.", was="She stole the moon.")
    assert "Once she stole the moon. It was cheese." in game.stage("Priya")


def test_only_the_scribe_hands_a_groups_story_in(game):
    start(game, "grouping")
    game.write("Priya", "Enough", done=True)
    assert "2 still writing" in game.reads("Sam")


def test_two_people_in_one_epilogue_keep_both(game):
    wren = game.of_player("Mara").number
    for writer, text in (("Mara", "She sails."), ("Sam", "Nobody waves.")):
        game.types(writer, "zero.epilogue", {"epilogue": ""}, character=wren, epilogue=text)
    assert game.of_player("Mara").epilogue == "Nobody waves. She sails."


def test_a_stale_sheet_changes_only_what_was_edited_on_it(game):
    game.on("Mara", "zero.edit", by="Sam", name="Wren Halfmoon", **SHEET | {"first": "Spy"})
    game.types(
        "Mara",
        "zero.edit",
        {"description": ""},
        untouched=["name", *SHEET],
        character=game.of_player("Mara").number,
        name="Wren",
        description="Light of finger.",
        **SHEET,
    )
    wren = game.of_player("Mara")
    assert (wren.name, wren.bonus[0], wren.description) == (
        "Wren Halfmoon",
        "Spy",
        "Light of finger.",
    )


@pytest.mark.parametrize("way", ["ghost", "enemy", "someone new"])
def test_last_words_that_were_only_typed_are_heard_when_their_player_plays_on(game, way):
    odo = game.of_player("Tom").number
    death = game.on("Tom", "zero.set_health", health=0)
    game.on("Tom", "zero.last_words", words="Mind the step", aloud=False)
    assert game.last.number == death
    if way == "someone new":
        game.tap("Tom", "zero.improvise", follows=odo)
    else:
        game.on("Tom", "zero.play_on", role=way)
    assert "“Mind the step” The last words of Odo." in game.stage(SCREEN)
    said = game.last
    game.tap("Tom", "zero.last_words", character=odo, words="Mind the step")
    assert game.last == said


def test_a_survivor_has_no_last_words_from_a_death_that_was_undone(game):
    death = game.on("Tom", "zero.set_health", health=0)
    game.on("Tom", "zero.last_words", words="Mind the step", aloud=False)
    game.tap("Sam", "table.undo", entry=death, through=death)
    assert "Mind the step" not in game.reads("Mara")
    game.finish()
    assert "Mind the step" not in game.reads("Mara", "world/")


def test_words_that_arrive_after_the_book_is_closed_reach_the_world_under_the_old_names(game):
    wheel = start(game, "wheel")
    game.step("zero.close_exercise")
    game.on("Tom", "zero.set_health", health=0)
    game.finish()
    game.tap("Sam", "table.rename_seat", seat=game.seat("Mara"), name="Marguerite")
    game.on("Tom", "zero.last_words", words="Mind the step", aloud=False)
    game.on("Mara", "zero.epilogue", epilogue="She taxes bridges.")
    late(game, "Mara", wheel, "He owns a goose.")
    for path in ("world/", "recap/1/"):
        shown = game.reads("Priya", path).partition("Journal")[0]
        for words in ("Mind the step", "She taxes bridges.", "He owns a goose."):
            assert words in shown
    world = game.reads("Priya", "world/")
    assert "He owns a goose. Mara" in world
    assert "Played by Mara" in world


def test_late_words_do_not_bring_back_a_legend_that_was_struck_out(game):
    game.finish()
    game.tap("Sam", "zero.strike", kind="zero.legend", key=str(game.of_player("Mara").number))
    game.on("Mara", "zero.epilogue", epilogue="She taxes bridges.")
    assert "Played by Mara" not in game.reads("Priya", "world/")
