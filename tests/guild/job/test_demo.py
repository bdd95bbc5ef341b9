import pytest

from guild.job import demo
from tests.bench.plays import job as play
from tests.support.sitting import SCREEN, Sitting

pytestmark = pytest.mark.django_db


def test_the_demo_is_mid_job_with_six_on_their_feet():
    table = Sitting.of(demo.make())
    assert (table.state.evening, len(table.state.active)) == (2, 6)
    assert "Round 1" in table.reads(SCREEN)


def test_every_tap_of_the_benchmark_is_accepted_and_shown_into_a_second_round():
    table = play.prepare()
    taps, entry = play.taps(table), None
    for _ in range(110):
        name, op, args = taps.send(entry)
        before, entry = table.snapshot.revision, table.tap(name, op, **args)
        assert table.snapshot.journal[0].number == entry > before
    assert table.snapshot.game.state.fight.round == 2
