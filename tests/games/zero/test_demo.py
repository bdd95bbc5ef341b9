import re

from games.zero import demo as zero_demo
from tests.bench.plays import zero as bench
from tests.games.zero.evening import Evening
from tests.support.sitting import SCREEN


def test_the_demo_is_mid_scene_with_each_best_trait_ready_to_roll(db):
    table = Evening.of(zero_demo.make())
    assert table.state.storyline.playing(table.seat("Sam")) == "road"
    assert f"Scene 2 {table.state.storyline.stage.title}" in table.stage(SCREEN)
    for player, (_, *points, _, _, _) in zero_demo.PARTY.items():
        assert re.search(rf"Roll {max(points)} dice \d+% to succeed", table.reads(player))


def test_the_benchmark_script_comes_round_again_whatever_the_dice_do(db):
    table = Evening.of(bench.prepare())
    script, number, scene = bench.taps(table), None, table.state.scene
    for _ in range(45):
        sender, op, args = script.send(number)
        number = table.tap(sender, op, **args)
        assert table.last.number == number
    assert table.state.scene == scene + 2
