import html
import json
import re

import pytest

from tests.support.sitting import SCREEN


@pytest.fixture
def wheel(game):
    """A roll, and then a wheel in which Mara and Priya have written."""
    game.roll("Tom", 5, 3, 4)
    game.tap("Sam", "zero.start_exercise", kind="wheel")
    game.write("Mara", "He owns a goose.", done=True)
    game.write("Priya", "She stole a bridge.")
    return game


def press_the_big_button(game):
    dock = game.page("Sam").partition('id="dock"')[2]
    sent = json.loads(html.unescape(re.search(r"primary big[^>]*data-tap='([^']*)'", dock)[1]))
    game.tap("Sam", sent["op"], **sent["args"])


@pytest.mark.parametrize("ending", [False, True])
def test_collected_stories_are_shown_one_by_one_with_a_tap_for_each(wheel, ending):
    wheel.tap("Sam", "zero.set_ending", ending=ending)
    shown = []
    for _ in range(3):
        press_the_big_button(wheel)
        shown.append(re.findall(r"Story \d of \d|goose|a bridge|Success", wheel.stage(SCREEN)))
    assert shown == [["Story 1 of 2", "a bridge"], ["Story 2 of 2", "goose"], []]


def test_handing_in_brings_back_no_old_result_but_a_new_one_is_shown(wheel):
    assert "Success" not in wheel.stage("Mara")
    wheel.roll("Mara", 3, 3, 4)
    assert "Failure" in wheel.stage("Mara")


def test_a_blank_paper_is_no_story(wheel):
    wheel.step("zero.close_exercise")
    assert "with 2 stories to read" in wheel.last.text
    assert "the story of Vesna" not in wheel.reads("Sam")


def test_a_shuffles_secrets_are_not_read_out_until_each_is_revealed(game):
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    for player in ("Mara", "Tom"):
        game.write(player, "A changeling")
    game.step("zero.pass_slips")
    game.step("zero.close_exercise")
    assert "changeling" not in game.reads(SCREEN)
    game.tap("Sam", "zero.tell", tale=min(game.state.tales))
    assert "Next story" not in game.reads("Sam")


def test_starting_an_exercise_and_dealing_its_slips_concern_the_writers(game):
    game.join("Lou")
    writers = {game.seat(name) for name in ("Mara", "Tom", "Priya")}
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    assert game.last.concerns == writers
    game.step("zero.pass_slips")
    assert game.last.concerns == writers


def test_a_stray_roll_does_not_end_a_reading_before_its_last_story(wheel):
    wheel.step("zero.close_exercise")
    assert "Roll 3 dice" not in wheel.reads("Tom")
    wheel.roll("Tom", 3, 3, 4)
    assert "Story 1 of 2" in wheel.stage(SCREEN)
    press_the_big_button(wheel)
    assert "Roll 3 dice" in wheel.reads("Tom")
    wheel.roll("Tom", 5, 3, 4)
    assert "Success" in wheel.stage(SCREEN)


def test_a_story_has_the_shared_screen_to_itself(wheel):
    wheel.step("zero.close_exercise")
    assert "z-card" not in wheel.page(SCREEN)
    wheel.tap("Sam", "zero.put_away")
    assert "z-card" in wheel.page(SCREEN)
