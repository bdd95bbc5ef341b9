import pytest

from games.engine.people import Viewer
from games.engine.view_context import ViewContext
from games.table.screens.render import html
from games.zero.registration import ZERO
from tests.games.zero.evening import SHEET
from tests.support.maps import add
from tests.support.sitting import SCREEN


@pytest.fixture
def worn(game):
    """Wren is hurt, has spent a point and has a perk. Odo has spent a point and died."""
    game.on("Mara", "zero.set_health", health=1)
    game.on("Mara", "zero.give_perk", by="Sam", label="Unnoticed", dice=1)
    for player in ("Mara", "Tom"):
        game.roll(player, 3, 3, 4, power=1)
    game.on("Tom", "zero.set_health", by="Sam", health=0)
    return game


def test_a_rest_refills_the_living_and_keeps_their_perks(worn):
    worn.tap("Sam", "zero.rest")
    wren = worn.of_player("Mara")
    assert (wren.health, wren.power, len(wren.perks)) == (3, 3, 1)
    assert worn.of_player("Tom").health == 0


def test_a_new_scene_refills_the_living_ends_perks_and_happens_once(worn):
    worn.tap("Sam", "zero.new_scene", scene=2)
    wren = worn.of_player("Mara")
    assert (wren.health, wren.power, wren.perks) == (3, 3, {})
    assert worn.of_player("Tom").health == 0
    assert "scene 2 already" in worn.refused("Sam", "zero.new_scene", scene=2)


def test_health_cannot_pass_its_starting_value(game):
    assert "more than 3 Health" in game.refused_on("Mara", "zero.set_health", health=4)


def test_the_dead_neither_roll_nor_heal_but_a_death_can_be_undone(worn):
    death = worn.last.number
    assert "has left the story" in worn.no_roll("Tom")
    assert "has left the story" in worn.refused_on("Tom", "zero.set_health", health=1)
    worn.tap("Sam", "table.undo", entry=death)
    assert (worn.of_player("Tom").fate, worn.of_player("Tom").health) == ("", 3)


def test_last_words_are_heard_by_everyone(worn):
    worn.on("Tom", "zero.last_words", words="Mind the step")
    assert "“Mind the step” The last words of Odo." in worn.stage(SCREEN)
    assert "still alive" in worn.refused_on("Mara", "zero.last_words", words="Ha")


def test_a_ghost_keeps_the_dice_and_remaining_points_and_has_no_health(worn):
    worn.on("Tom", "zero.play_on", role="ghost")
    worn.roll("Tom", 1, 1, 4, power=1)
    assert worn.last.text.startswith("Odo’s ghost rolls")
    assert worn.of_player("Tom").power == 1
    assert "no Health" in worn.refused_on("Tom", "zero.set_health", health=2)


def test_an_enemy_can_be_beaten_and_never_hits_the_boss(worn):
    worn.tap("Sam", "zero.summon", hits=3)
    worn.on("Tom", "zero.play_on", role="enemy", name="The Abbot’s dog")
    worn.roll("Tom", 5, 6, 4, at_boss=True)
    assert worn.state.boss.left == 3
    worn.on("Tom", "zero.set_health", by="Sam", health=0)
    assert worn.last.verdict == "The Abbot’s dog is beaten."
    assert "Be a ghost" in worn.reads("Tom")


def test_a_new_character_starts_fresh_and_the_old_one_stays_in_the_story(worn):
    odo = worn.of_player("Tom").number
    worn.tap("Tom", "zero.create", follows=odo, name="Fenn", **SHEET)
    worn.roll("Tom", 3, 3, 4)
    assert (worn.of_player("Tom").power, worn.state.past[odo].name) == (3, "Odo")
    assert "new character" in worn.refused("Tom", "zero.play_on", character=odo, role="ghost")


def test_a_character_can_retire_at_any_time_and_leaves_no_ghost(game):
    game.on("Mara", "zero.depart", fate="retired")
    assert game.last.text == "Wren retired in comfort."
    assert "no ghost" in game.refused_on("Mara", "zero.play_on", role="ghost")


def test_the_dice_are_put_away_for_the_ending_and_come_back_if_play_goes_on(game):
    game.tap("Sam", "zero.set_ending", ending=True)
    assert "Roll 3 dice" not in game.reads("Mara")
    assert "put away" in game.no_roll("Mara")
    game.tap("Sam", "zero.set_ending", ending=False)
    assert "Roll 3 dice" in game.reads("Mara")


def test_the_end_puts_the_map_away(game):
    game.tap("Sam", "pictures.show", picture=add(game, "Sam"), fog=True)
    game.finish()
    assert game.snapshot.tools.state.showing is None
    assert "The end." in game.reads(SCREEN)


def test_the_end_leaves_every_character_with_a_fate_in_the_recap(worn):
    assert "Begin the ending" in worn.refused("Sam", "zero.end")
    worn.on("Mara", "zero.depart", fate="sea")
    worn.on("Mara", "zero.epilogue", epilogue="She writes, sometimes.")
    worn.finish()
    recap = worn.reads("Tom", f"recap/{worn.snapshot.game.number}/")
    for told in ("Wren sailed away for good. She writes", "Odo died.", "Vesna slipped out"):
        assert told in recap
    assert "has ended" in worn.refused("Priya", "zero.roll", after=0, trait="mind")


@pytest.mark.parametrize("health", [2, 0])
def test_harm_concerns_the_characters_player(game, health):
    game.on("Tom", "zero.set_health", by="Sam", health=health)
    assert game.last.concerns == {game.seat("Tom")}


def test_somebody_who_joins_during_the_ending_is_told_what_is_going_on(game):
    game.tap("Sam", "zero.set_ending", ending=True)
    game.join("Lou")
    assert "You are in time for the ending" in game.stage("Lou")
    assert "You are in time" not in game.stage("Mara")


def test_a_finished_game_keeps_its_names_through_any_change_of_seats(game):
    game.tap("Sam", "zero.start_exercise", kind="wheel")
    game.write("Tom", "She is half fish.")
    game.step("zero.close_exercise")
    game.finish()
    recap = game.page("Mara", "recap/1.md")
    game.join("Lou")
    game.tap("Sam", "table.rename_seat", seat=game.seat("Tom"), name="Thomas")
    game.tap("Sam", "table.remove_seat", seat=game.seat("Priya"))
    game.tap("Sam", "table.hand_over", seat=game.seat("Lou"))
    assert "Played by Tom" in game.reads("Mara")
    assert "This game is over" in game.stage("Lou")
    game.tap("Lou", "table.start_game", kind="zero", after=1)
    assert game.page("Mara", "recap/1.md") == recap
    assert "She is half fish. Tom" in game.reads("Mara", "world/")


def test_a_control_that_would_be_refused_gives_the_reason_instead(game):
    game.tap("Sam", "zero.summon", hits=2)
    for op, fields in (("zero.rest", {}), ("zero.summon", {"hits": 2})):
        reason = game.refused("Sam", op, **fields)
        layout = ZERO.view(game.state, ViewContext(Viewer(1, True, 1), game.snapshot.table.party))
        regions = (*layout.cast, *(each for panel in layout.panels for each in panel.regions))
        assert reason in "".join(map(html, regions))
