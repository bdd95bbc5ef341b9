import pytest

CALLED_OFF = "The contest is called off, because one side has left it."


@pytest.fixture
def contest(game):
    game.tap("Sam", "zero.contest", seats=[game.seat("Mara"), game.seat("Tom")])
    return game


@pytest.mark.parametrize(
    "leave",
    [
        lambda game: game.on("Tom", "zero.set_health", by="Sam", health=0),
        lambda game: game.on("Tom", "zero.depart", fate="sea"),
        lambda game: game.tap("Tom", "zero.improvise", follows=game.of_player("Tom").number),
        lambda game: game.tap("Sam", "table.remove_seat", seat=game.seat("Tom")),
        lambda game: game.tap("Sam", "table.hand_over", seat=game.seat("Tom")),
    ],
    ids=["dies", "departs", "is swapped", "is removed", "takes the chair"],
)
def test_a_contest_is_called_off_in_the_journal_when_one_side_leaves(contest, leave):
    leave(contest)
    assert contest.state.contest is None
    assert CALLED_OFF in contest.last.notes


def test_a_dead_contestants_successor_rolls_as_usual(contest):
    contest.on("Tom", "zero.set_health", by="Sam", health=0)
    contest.tap("Tom", "zero.improvise", follows=contest.of_player("Tom").number)
    assert "% to succeed" in contest.reads("Tom")


def test_a_bystanders_death_leaves_the_contest_and_undoing_a_contestants_restores_it(contest):
    contest.on("Priya", "zero.set_health", health=0)
    contest.tap("Sam", "table.undo", entry=contest.on("Tom", "zero.set_health", health=0))
    assert "More stars wins" in contest.reads("Tom")


def test_the_verdict_concerns_the_side_that_rolled_first(contest):
    contest.roll("Mara", 5, 3, 4)
    contest.roll("Tom", 3, 3, 4)
    assert contest.seat("Mara") in contest.last.concerns
