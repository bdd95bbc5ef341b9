"""Two games that differ only in a secret look the same to everyone who is not in on it."""

import pytest
from django.db import transaction

from games.gate import loading
from games.screens import painting
from games.screens.frame import Studio
from games.screens.vantage import Vantage
from tests.support.sitting import SCREEN

PLAYERS = ("Mara", "Tom", "Priya")
EVERYONE = {"Sam", *PLAYERS, "Lou", SCREEN}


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


def record(game, evening, secret):
    """Every frame that each person is sent, acting for others too, and every page at the end."""
    facts, studio, drawn = game.snapshot.table, Studio(), {}
    seen = {name: [] for name in EVERYONE}
    with transaction.atomic():
        for _ in evening(game, secret):
            snapshot = game.snapshot
            for name, frames in seen.items():
                key = facts.screen_key if name == SCREEN else facts.keys[game.seat(name)]
                for acting_for in (None, *map(game.seat, PLAYERS)):
                    vantage = Vantage(key, "http://testserver", "/", acting_for=acting_for)
                    if viewer := vantage.viewer(snapshot):
                        drawing = studio.draw(snapshot, vantage, viewer, frozenset(), {})
                        patch = painting.patches(drawn.get(vantage), drawing)
                        frames.append((snapshot.revision, patch))
                        drawn[vantage] = drawing
        for name, frames in seen.items():
            frames += [game.page(name, path) for path in ("", "world/", "journal/", "recap/1.md")]
        transaction.set_rollback(True)
    game._known = loading.current(facts.id)
    return seen


@pytest.mark.parametrize(
    ("evening", "entitled"),
    [
        (a_draft, {"Mara"}),
        (a_groups_draft, {"Tom", "Priya"}),
        # With these dice, Tom draws Mara's slip.
        (a_slip, {"Mara", "Tom", "Sam"}),
        (a_twist, {"Tom", "Sam"}),
    ],
)
def test_only_those_entitled_can_tell_two_secrets_apart(game, loaded_dice, evening, entitled):
    game.join("Lou")
    first, second = (record(game, evening, each) for each in ("A changeling", "Heir to nothing"))
    assert {name for name in EVERYONE if first[name] != second[name]} == entitled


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
