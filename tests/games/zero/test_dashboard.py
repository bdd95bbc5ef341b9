"""What the GM has at hand while running a dealt adventure."""

import re

import pytest

from games.zero.rules.attempts import conditions_of
from games.zero.screens import dice
from tests.games.zero.test_deals import rewrite
from tests.support.sitting import words


@pytest.fixture
def dealt(game):
    game.tap("Sam", "zero.deal", goal="river")
    return game


def dock(game):
    return words(game.page("Sam").partition('id="dock"')[2].partition("<dialog")[0])


def test_a_failure_fills_the_scenes_own_clock_once(dealt):
    rewrite(dealt, "road", clock="The rope parts")
    dealt.start("opening")
    dealt.roll("Mara", 3, 4, 3)
    assert "zero.lose_time" not in dealt.page("Sam")
    dealt.start("road")
    dealt.roll("Tom", 5, 4, 3)
    tap = {"roll": dealt.state.after(dealt.seat("Tom")), "clock": "The rope parts"}
    assert "zero.lose_time" not in dealt.page("Sam")
    assert "did not fail" in dealt.refused("Sam", "zero.lose_time", **tap)
    dealt.roll("Tom", 3, 4, 3)
    assert "zero.lose_time" in dealt.page("Sam")
    tap["roll"] = dealt.state.after(dealt.seat("Tom"))
    for _ in range(2):
        dealt.tap("Sam", "zero.lose_time", **tap)
    assert re.findall(r"The rope parts: (\d) of 4", dealt.reads("Tom")) == ["1"]
    assert "zero.lose_time" not in dealt.page("Sam")


def test_the_finale_recalls_the_evenings_clock(dealt):
    dealt.start("opening")
    dealt.start("finale")
    assert re.search("The last well runs dry ?. If it is full", dealt.stage("Sam"))


def test_the_end_comes_to_hand_when_the_boss_falls_and_outlasts_a_detour(dealt):
    rewrite(dealt, "finale", hits_each=1)
    dealt.start("finale")
    assert "They win" not in dock(dealt)
    for _ in range(3):
        dealt.roll("Mara", 5, 6, 3, at_boss=True)
    assert "They win" in dock(dealt)
    dealt.tap("Sam", "zero.new_scene", scene=3, title="The chase")
    assert "They win" in dealt.stage("Sam")
    dealt.tap("Sam", "zero.new_scene", scene=4, title="How it ended")
    assert "They win" not in dealt.reads("Sam")
    assert "On to their fates" in dock(dealt)


def test_a_gm_who_takes_the_chair_in_mid_scene_is_offered_a_deal(dealt):
    dealt.start("opening")
    dealt.roll("Mara", 3, 4, 3)
    assert "Deal me an adventure" not in dealt.reads("Sam")
    dealt.tap("Sam", "table.hand_over", seat=dealt.seat("Tom"))
    assert "Deal me an adventure" in dealt.reads("Tom")


def test_writing_is_suggested_until_there_has_been_some(dealt):
    dealt.start("road")
    assert "Have them write" in dealt.stage("Sam")
    dealt.tap("Sam", "zero.start_exercise", kind="wheel")
    dealt.write("Mara", "He cannot swim.")
    dealt.step("zero.close_exercise")
    assert "Have them write" not in dealt.stage("Sam")


def test_a_call_ends_with_the_scene_or_with_a_roll_by_someone_who_has_a_phone(game):
    mara = game.seat("Mara")

    def has_dice(*online):
        actors, state = (dice.Roller(mara, "Wren"),), game.state
        return len(dice.for_gm(state, actors, conditions_of(state), frozenset(online))) > 1

    game.tap("Sam", "zero.spotlight", seat=mara)
    assert has_dice(mara)
    game.roll("Mara", 3, 4, 3)
    assert (has_dice(mara), has_dice()) == (False, True)
    game.tap("Sam", "zero.spotlight", seat=mara)
    assert has_dice(mara)
    game.tap("Sam", "zero.new_scene", scene=2)
    assert not has_dice()
