"""Asking for real dice stores nothing, so it must give nothing away and spare nobody a result."""

import random

import pytest

from games.engine.dice import Dice, FacesNeeded
from tests.guild.job.party import ASH, BRIN, COLE


@pytest.fixture
def on_edge(job):
    """One failed stress check from an affliction."""
    job.tap("Sam", "job.stress", everyone=True, amount=19)
    return job


@pytest.mark.parametrize(("face", "afflictions"), [(2, 1), (19, 0)])
def test_a_check_against_a_hidden_dc_is_stored_at_its_d20_pass_or_fail(on_edge, face, afflictions):
    call = on_edge.tap("Sam", "job.call", test="stress", dc=12, hidden=True)
    answer = {"character": ASH, "call": call}
    assert "More dice" in on_edge.refused("Mara", "job.answer", **answer, faces=[face, 1])
    on_edge.tap("Mara", "job.answer", **answer, faces=[face])
    assert len(on_edge.sheet(ASH).afflictions) == afflictions
    assert "already rolled" in on_edge.refused("Mara", "job.answer", **answer, faces=[20])


@pytest.mark.parametrize("face", [2, 19])
def test_a_new_gm_cannot_sound_out_a_hidden_dc_by_rolling_for_the_rest(on_edge, face):
    call = on_edge.tap("Sam", "job.call", test="stress", dc=12, hidden=True)
    on_edge.tap("Sam", "table.hand_over", seat=on_edge.seat("Tom"))
    with pytest.raises(FacesNeeded) as need:
        on_edge.tap("Tom", "job.roll_the_rest", call=call, faces=[face])
    assert (need.value.sides, need.value.purpose) == (20, "Brin: Stress check")
    on_edge.tap("Tom", "job.roll_the_rest", call=call, faces=[face] * 3)
    assert set(on_edge.state.call.totals) == {ASH, BRIN, COLE}


def test_against_an_open_dc_the_affliction_is_still_rolled_by_hand(on_edge):
    call = on_edge.tap("Sam", "job.call", test="stress", dc=12)
    with pytest.raises(FacesNeeded, match="the affliction"):
        on_edge.tap("Mara", "job.answer", character=ASH, call=call, faces=[2])


def test_a_roll_that_has_begun_can_be_left_to_the_app_and_keeps_its_faces():
    seeded = random.Random(0)
    dice = Dice(lambda sides: seeded.randint(1, sides), [3, None])
    first, second = dice.roll(2, 20)
    assert (first.value, second.value, dice.by_hand) == (3, 13, True)
    assert dice.one(6).value in range(1, 7)
    dice.check_all_used()
