import re

import pytest

from tests.support.sitting import SCREEN


def test_the_pool_is_a_trait_and_each_bonus_trait_that_applies(game):
    game.tap("Mara", "zero.roll", **game.plan("Mara", trait="mind", bonus=[0, 1]))
    assert len(game.last.faces) == 4
    assert "Wren rolls Mind, Burglar and Cook" in game.last.text


def test_a_bonus_trait_counts_once(game):
    game.tap("Mara", "zero.roll", **game.plan("Mara", bonus=[0, 0]))
    assert len(game.last.faces) == 4


def test_the_result_marks_the_stars_and_the_pair_that_made_the_twist(game):
    game.roll("Mara", 1, 6, 1, 6, 5, bonus=[0, 1])
    assert [face.mark for face in game.last.faces] == ["", "star pair", "", "star pair", "star"]
    game.roll("Mara", 2, 5, 2)
    assert [face.mark for face in game.last.faces] == ["pair", "star", "pair"]
    assert game.last.verdict == "Success, but a bad twist."


def test_a_hard_task_needs_two_stars_unless_somebody_helps(game):
    game.roll("Mara", 5, 3, 4, hard=True)
    assert game.last.verdict == "Failure."
    game.roll("Mara", 5, 3, 4, hard=True, helped=True)
    assert game.last.verdict == "Success."


def test_the_odds_follow_what_is_ticked_and_nothing_is_spent(game):
    game.tap("Sam", "zero.spotlight", seat=game.seat("Mara"))
    game.tap("Mara", "zero.prepare", **game.plan("Mara", bonus=[0], hard=True, power=1))
    for viewer in ("Mara", "Sam"):
        assert "Roll 4 dice 80% to succeed · 26% good twist · 24% bad" in game.reads(viewer)
    assert "4 dice, needing 2 stars 80%" in game.reads(SCREEN)
    assert game.of_player("Mara").power == 3


def test_one_die_against_two_stars_is_warned_of_first(game):
    frail = {"agility": 1, "mind": 1, "might": 5, "first": "Ox", "second": "Cook"}
    game.on("Mara", "zero.edit", name="Wren", **frail)
    game.tap("Mara", "zero.prepare", **game.plan("Mara", hard=True))
    assert "One die cannot make two stars" in game.reads("Mara")


def test_a_power_point_is_a_star_beside_the_whole_pool_and_is_spent_regardless(game):
    game.roll("Mara", 3, 3, 4, power=1)
    assert (game.last.verdict, len(game.last.faces)) == ("Success.", 3)
    game.roll("Mara", 3, 3, 4, power=1, hard=True)
    assert (game.last.verdict, game.of_player("Mara").power) == ("Failure.", 1)


def test_a_power_point_that_is_not_there_is_refused(game):
    game.on("Mara", "zero.set_power", power=0)
    assert "Wren has no Power Points left" in game.no_roll("Mara", power=1)


@pytest.mark.parametrize("op", ["zero.prepare", "zero.roll"])
def test_a_power_point_declared_after_the_dice_is_refused(game, op):
    late = game.plan("Mara", power=1)
    game.roll("Mara", 3, 3, 4)
    assert "declared before the dice" in game.refused("Mara", op, **late)


def test_several_power_points_need_the_setting(game):
    assert "one Power Point" in game.no_roll("Mara", power=2)
    game.tap("Sam", "zero.set_rulings", several_points=True, recasting=False)
    game.roll("Mara", 3, 3, 4, power=2, hard=True)
    assert (game.last.verdict, game.of_player("Mara").power) == ("Success.", 1)


def test_a_second_tap_or_tab_does_not_roll_again(game):
    tap = game.plan("Mara")
    game.tap("Mara", "zero.roll", **tap)
    assert "made already" in game.refused("Mara", "zero.roll", **tap)
    assert "made already" in game.refused("Sam", "zero.roll", acting_for="Mara", **tap)


def test_rolls_made_at_once_all_count_and_each_is_undone_by_itself(game):
    game.tap("Sam", "zero.summon", hits=9)
    before = game.state
    taps = {name: game.plan(name, power=1, at_boss=True) for name in ("Mara", "Tom", "Priya")}
    rolls = [game.tap(name, "zero.roll", faces=[1, 1, 5], **tap) for name, tap in taps.items()]
    assert game.state.boss.left == 6
    for entry in rolls:
        game.tap("Sam", "table.undo", entry=entry)
    assert game.state == before


def test_ticking_the_next_roll_does_not_stop_the_last_being_undone(game):
    entry = game.roll("Mara", 3, 3, 4, power=1)
    game.tap("Mara", "zero.prepare", **game.plan("Mara", hard=True))
    game.tap("Sam", "table.undo", entry=entry)
    assert game.of_player("Mara").power == 3


def test_a_correction_keeps_the_dice_and_moves_the_boss_counter(game):
    game.tap("Sam", "zero.summon", hits=1)
    roll = game.roll("Mara", 5, 3, 4, hard=True, at_boss=True)
    game.tap("Sam", "zero.correct", roll=roll, difficulty=1)
    assert [face.value for face in game.last.faces] == [5, 3, 4]
    assert (game.last.verdict, game.last.notes) == ("Success.", ("The boss falls!",))


def test_a_failure_costs_health_once_and_only_if_the_gm_says(game):
    roll = game.roll("Mara", 3, 3, 4)
    assert game.of_player("Mara").health == 3
    for _ in range(2):
        game.tap("Sam", "zero.suffer", roll=roll)
    assert game.of_player("Mara").health == 2


def test_a_twist_waits_for_the_gm_who_applies_it_once_and_it_can_kill(game):
    game.on("Mara", "zero.set_health", health=1)
    roll = game.roll("Mara", 1, 1, 4)
    assert "−1 Health: fatal" in game.reads("Sam")
    assert "Only the GM" in game.refused("Mara", "zero.twist", roll=roll, effect="note")
    game.tap("Sam", "zero.twist", roll=roll, effect="health", text="A bad landing")
    assert game.last.verdict == "Wren is dead."
    assert "settled" in game.refused("Sam", "zero.twist", roll=roll, effect="note")


def test_a_good_twist_offers_health_only_to_the_hurt(game):
    roll = game.roll("Mara", 6, 6, 4)
    assert "<small>+1 Health" not in game.page("Sam")
    assert "more than 3" in game.refused("Sam", "zero.twist", roll=roll, effect="health")
    game.on("Mara", "zero.set_health", health=2)
    assert "<small>+1 Health" in game.page("Sam")
    game.tap("Sam", "zero.twist", roll=roll, effect="health")
    assert game.of_player("Mara").health == 3


def test_a_perk_changes_the_pool_but_leaves_at_least_one_die(game):
    roll = game.roll("Mara", 6, 6, 4)
    edge = game.tap("Sam", "zero.twist", roll=roll, effect="perk", text="High ground")
    game.tap("Mara", "zero.roll", **game.plan("Mara", perks=[edge]))
    assert len(game.last.faces) == 4
    woes = [game.on("Mara", "zero.give_perk", by="Sam", label=each, dice=-1) for each in "abc"]
    game.tap("Mara", "zero.roll", **game.plan("Mara", perks=woes))
    assert len(game.last.faces) == 1


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [((5, 6, 3), "Odo wins."), ((3, 3, 4), "Wren wins."), ((6, 3, 4), "A tie.")],
)
def test_in_a_contest_more_stars_wins(game, faces, verdict):
    game.tap("Sam", "zero.contest", seats=[game.seat("Mara"), game.seat("Tom")])
    game.roll("Mara", 5, 3, 4)
    game.roll("Priya", 5, 3, 4)
    assert game.last.verdict == "Success."
    game.roll("Tom", *faces)
    assert (game.last.verdict, game.state.contest) == (verdict, None)


def test_a_contest_ends_when_one_side_takes_the_chair(game):
    game.tap("Sam", "zero.contest", seats=[game.seat("Mara"), game.seat("Tom")])
    game.tap("Sam", "table.hand_over", seat=game.seat("Tom"))
    assert game.state.contest is None


def test_the_gm_can_set_the_boss_counter_even_after_an_overkill(game):
    boss = game.tap("Sam", "zero.summon", hits=1)
    game.roll("Mara", 5, 3, 4, at_boss=True)
    game.roll("Tom", 5, 3, 4, at_boss=True)
    game.tap("Sam", "zero.set_boss", boss=boss, left=1)
    assert game.state.boss.left == 1
    game.tap("Sam", "zero.clear_boss", boss=boss)
    assert "At the boss" not in game.reads("Mara")


def test_a_drawback_counts_on_every_roll_until_it_is_unticked(game):
    game.tap("Mara", "zero.prepare", **game.plan("Mara", bonus=[0]))
    limp = game.on("Mara", "zero.give_perk", by="Sam", label="Limping", dice=-1)
    assert "Roll 3 dice" in game.reads("Mara")
    game.tap("Mara", "zero.prepare", **game.plan("Mara", bonus=[0], perks=[]))
    assert "Roll 4 dice" in game.reads("Mara")
    game.roll("Mara", 3, 3, 4, 4, bonus=[0])
    assert re.search(f'value="{limp}" +checked', game.page("Mara"))
    assert "Roll 2 dice" in game.reads("Mara")


def test_the_gm_and_a_player_ticking_at_once_keep_each_others_ticks(game):
    game.tap("Sam", "zero.prepare", acting_for="Mara", **game.plan("Mara", hard=True))
    stale = game.plan("Mara", bonus=[0], hard=False)
    game.types("Mara", "zero.prepare", {}, untouched=["hard", "trait"], **stale)
    assert "Roll 4 dice 41% to succeed" in game.reads("Mara")


def test_a_player_who_is_called_on_is_told_so_above_their_dice_until_they_roll(game):
    def called():
        docks = {name: game.page(name).partition('id="dock"')[2] for name in ("Mara", "Tom")}
        return [name for name, dock in docks.items() if "Your turn" in dock]

    game.tap("Sam", "zero.spotlight", seat=game.seat("Mara"))
    assert called() == ["Mara"]
    game.roll("Mara", 5, 3, 4)
    assert called() == []
