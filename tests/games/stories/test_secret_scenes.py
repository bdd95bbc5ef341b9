"""Two evenings that differ only in an unplayed card, or in any notes, look the same to all but
their author: on every screen and page, in every patch, and in every member's copy."""

import pytest

from tests.games.stories.running import GAMES, Running, card
from tests.games.table.archive.test_own_copy import can_tell  # noqa: F401
from tests.support.sitting import Sitting
from tests.support.witness import who_can_tell


@pytest.fixture(params=GAMES)
def running(request, db):
    return Running.demo(request.param, Sitting.of)


def evening(running, secret):
    """It ends with another GM, who goes on with scenes of their own."""
    people = [{"name": secret, "about": secret}]
    played = card("gate", id=secret, notes=secret, people=people)
    unplayed = card(f"{secret}-cellar", picture=f"plan:{secret}", finale=secret == "tower")
    running.write([played, unplayed, card(f"{secret}-roof")])
    yield running.tap("choose_adventure", key="mine", own=True)
    yield running.start(secret)
    yield running.tap("skip_scene", card=f"{secret}-roof")
    yield running.tap("more_ideas", seen=len(secret))
    heir = running.table.seat(running.players[-1])
    yield running.table.tap(running.gm, "table.hand_over", seat=heir)
    yield running.start(title="Elsewhere")


def test_no_other_screen_can_tell(running):
    author, evenings = running.gm, (evening(running, each) for each in ("tower", "sewers"))
    assert who_can_tell(running.table, *evenings, "adventures") == {author}


def test_no_other_members_copy_can_tell(running, can_tell):  # noqa: F811
    author = running.gm
    told = can_tell(running.table, lambda secret: list(evening(running, secret)), "tower", "sewers")
    assert told == {author}


def test_acting_for_a_player_shows_no_card(running):
    running.prepare().start("gate")
    page = running.table.page(running.gm, f"as/{running.table.seat(running.players[0])}/")
    assert "You reach the gate." in page
    assert not [word for word in ("gate-note", "gate-keeper", "The yard") if word in page]


def test_a_new_gm_can_neither_start_nor_choose_the_old_ones_cards(running):
    running.prepare()
    table = running.table
    table.tap(running.gm, "table.hand_over", seat=table.seat(running.players[-1]))
    start = table.refused(running.gm, running.starter.op, scene=running.place, card="gate")
    choice = table.refused(running.gm, f"{running.prefix}.choose_adventure", key="mine", own=True)
    assert ("no longer in your adventure" in start, "your shelf" in choice) == (True, True)
