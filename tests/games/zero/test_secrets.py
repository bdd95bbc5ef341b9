"""Two games that differ only in a secret look the same to everyone who is not in on it."""

import pytest

from games.engine.audience import known_to
from tests.support.sitting import SCREEN
from tests.support.witness import who_can_tell


def hand_over(game):
    game.tap("Sam", "table.hand_over", seat=game.seat("Lou"))


def a_draft(game, secret):
    yield game.tap("Sam", "zero.start_exercise", kind="wheel")
    yield game.write("Mara", secret, done=True)
    yield hand_over(game)


def a_groups_draft(game, secret):
    yield game.tap("Sam", "zero.start_exercise", kind="grouping")
    yield game.write("Tom", secret)
    yield hand_over(game)


def a_slip(game, secret):
    yield game.tap("Sam", "zero.start_exercise", kind="shuffle")
    yield game.write("Mara", secret)
    yield hand_over(game)
    yield game.step("zero.pass_slips", by="Lou")
    yield game.step("zero.close_exercise", by="Lou")


def a_twist(game, secret):
    yield game.tap("Sam", "zero.start_exercise", kind="shuffle")
    yield game.step("zero.pass_slips")
    yield game.write("Tom", secret, done=True)
    yield game.step("zero.close_exercise")
    yield hand_over(game)
    yield game.tap("Lou", "zero.set_ending", ending=True)
    yield game.tap("Lou", "zero.end")


def a_late_slip(game, secret):
    yield (slips := game.tap("Sam", "zero.start_exercise", kind="shuffle"))
    yield game.step("zero.pass_slips")
    yield hand_over(game)
    yield game.tap("Mara", "zero.write", exercise=slips, text=secret)
    yield game.step("zero.close_exercise", by="Lou")


def a_late_twist(game, secret):
    yield game.tap("Sam", "zero.start_exercise", kind="shuffle")
    yield (twists := game.step("zero.pass_slips"))
    yield game.step("zero.close_exercise")
    yield hand_over(game)
    yield game.tap("Tom", "zero.write", exercise=twists, text=secret)
    yield game.tap("Lou", "zero.set_ending", ending=True)
    yield game.tap("Lou", "zero.end")
    yield game.tap("Tom", "zero.write", exercise=twists, text=f"{secret}, truly")


@pytest.mark.parametrize(
    ("evening", "entitled"),
    [
        (a_draft, {"Mara"}),
        (a_groups_draft, {"Tom", "Priya"}),
        # With these dice, Tom draws Mara's slip.
        (a_slip, {"Mara", "Tom", "Sam"}),
        (a_twist, {"Tom", "Sam"}),
        (a_late_slip, {"Mara", "Tom", "Sam"}),
        (a_late_twist, {"Tom", "Sam"}),
    ],
)
def test_only_those_entitled_can_tell_two_secrets_apart(game, loaded_dice, evening, entitled):
    game.join("Lou")
    evenings = (evening(game, each) for each in ("A changeling", "Heir to nothing"))
    assert who_can_tell(game, *evenings, "world") == entitled


def test_a_revealed_secret_is_on_every_screen_and_joins_the_chronicle(game, loaded_dice):
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    game.step("zero.pass_slips")
    game.write("Tom", "A changeling")
    game.step("zero.close_exercise")
    wren = game.of_player("Mara").number
    tale = next(key for key, each in game.state.tales.items() if each.about == [wren])
    assert "Only the GM" in game.refused("Tom", "zero.tell", tale=tale)
    game.tap("Sam", "zero.tell", tale=tale)
    assert "A changeling" in game.reads(SCREEN)
    game.finish()
    assert "A changeling" in game.reads("Priya", "world/")


def test_a_copy_keeps_the_slip_that_its_seat_drew_and_no_other(game, loaded_dice):
    game.tap("Sam", "zero.start_exercise", kind="shuffle")
    game.write("Mara", "A changeling")
    game.write("Priya", "Heir to nothing")
    game.step("zero.pass_slips")
    tom = game.seat("Tom")
    copy = known_to(tom, game.state).exercise
    drawn = copy.drawn_by(tom)
    assert (drawn.text, drawn.by) == ("A changeling", [game.seat("Mara")])
    assert "Heir" not in copy.model_dump_json()
