import pytest

from games.zero.rules import ideas
from tests.support.sitting import SCREEN


def start(game, kind, **options):
    game.tap("Sam", "zero.start_exercise", kind=kind, **options)
    return game.state.exercise


def subjects(game):
    cast, name = game.state.everyone(), game.snapshot.table.party.name
    return {
        " ".join(map(name, paper.writers)): " ".join(cast[n].name for n in paper.about)
        for paper in game.state.exercise.papers.values()
    }


def test_there_are_at_least_forty_prompts_that_need_no_history_and_each_has_its_blanks():
    sets = [stock for _, stock in ideas.prompts()]
    assert len({prompt for stock in sets for prompt in stock.fresh}) >= 40
    for stock in sets:
        assert all("{name}" in each for each in (*stock.fresh, *stock.legends, *stock.places))
        assert all("{legend}" in each for each in stock.legends)
        assert all("{place}" in each for each in stock.places)


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        ("left", {"Mara": "Odo", "Tom": "Vesna", "Priya": "Wren"}),
        ("right", {"Mara": "Vesna", "Tom": "Wren", "Priya": "Odo"}),
    ],
)
def test_a_wheel_turns_as_the_gm_says(game, direction, expected):
    start(game, "wheel", direction=direction)
    assert subjects(game) == expected


def test_the_gm_may_give_everyone_one_prompt(game):
    start(game, "wheel", prompt="Why is {name} wet? {0} {legend}")
    assert "Why is Odo wet? {0} {legend}" in game.reads("Mara")


def test_closing_early_keeps_the_drafts_and_attaches_them_to_their_characters(game):
    start(game, "wheel")
    game.write("Mara", "He owns a goose.", done=True)
    game.write("Tom", "She is half")
    assert "2 still writing" in game.reads("Sam")
    game.step("zero.close_exercise")
    recap = game.reads(SCREEN, f"recap/{game.snapshot.game.number}/")
    assert recap.index("Odo, played") < recap.index("He owns a goose. (Mara)")
    assert recap.index("goose") < recap.index("Vesna, played") < recap.index("She is half (Tom)")


def test_a_running_exercise_keeps_its_assignments_when_somebody_arrives(game):
    wheel = start(game, "wheel")
    game.join("Lou")
    game.tap("Lou", "zero.improvise")
    assert game.state.exercise == wheel
    assert "began without" in game.refused("Lou", "zero.write", exercise=wheel.number, text="Hi")


def test_groups_differ_by_one_at_most_and_write_about_the_next_or_all_the_others(game):
    start(game, "grouping")
    assert subjects(game) == {"Mara": "Odo Vesna", "Tom Priya": "Wren"}
    game.step("zero.abandon_exercise")
    start(game, "grouping", groups=3)
    assert subjects(game) == {"Mara": "Odo", "Tom": "Vesna", "Priya": "Wren"}
    game.step("zero.abandon_exercise")
    start(game, "grouping", groups=3, direction="others")
    assert subjects(game)["Tom"] == "Wren Vesna"


def test_a_group_has_one_scribe_whom_the_rest_can_read_and_relieve(game):
    start(game, "grouping")
    game.write("Tom", "She stole the moon")
    assert "She stole the moon" in game.reads("Priya")
    assert "Tom has the pen" in game.reads("Priya")
    game.step("zero.take_pen", by="Priya")
    game.write("Priya", "She stole the moon twice")
    assert "moon twice" in game.reads("Tom")
    assert "moon" not in game.reads("Mara") + game.reads("Sam")


@pytest.mark.parametrize("luck", [[1, 1, 1], [2, 1, 1], [3, 2, 1], [1, 2, 1]])
def test_nobody_draws_their_own_slip(game, loaded_dice, luck):
    loaded_dice += luck
    draws = start(game, "shuffle", prompt="Tell me").draws
    assert sorted(draws) == sorted(draws.values())
    assert all(seat != drawn for seat, drawn in draws.items())


def test_a_shuffle_needs_two_writers(empty):
    empty.tap("Mara", "zero.improvise")
    assert "at least 2" in empty.refused("Sam", "zero.start_exercise", kind="shuffle")


def test_undoing_the_deal_deals_nothing_new_and_a_late_slip_is_not_taken_for_a_twist(game):
    first = start(game, "shuffle").number
    deal, dealt = game.step("zero.pass_slips"), subjects(game)
    game.tap("Mara", "zero.write", exercise=first, text="My slip")
    assert not any(paper.text for paper in game.state.exercise.papers.values())
    game.tap("Sam", "table.undo", entry=deal)
    assert "My slip" in game.reads("Mara")
    game.step("zero.pass_slips")
    assert subjects(game) == dealt


def test_the_gm_can_type_for_a_seat_but_not_over_its_own_draft(game):
    start(game, "wheel")
    fields = {"exercise": game.state.exercise.number, "text": "Dictated"}
    game.tap("Sam", "zero.write", acting_for="Tom", **fields)
    assert "Dictated" in game.reads("Sam", f"as/{game.seat('Tom')}/")
    game.write("Mara", "Mine")
    assert "of their own" in game.refused("Sam", "zero.write", acting_for="Mara", **fields)
