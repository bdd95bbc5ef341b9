import pytest

from guild.job import demo
from guild.job.rules.resolving import open_offers
from tests.bench.plays import job as play
from tests.support.sitting import SCREEN, Sitting

pytestmark = pytest.mark.django_db


def test_the_demo_is_mid_job_with_six_on_their_feet():
    table = Sitting.of(demo.make())
    assert (table.state.evening, len(table.state.active)) == (2, 6)
    sheets = {each.sheet.careers[0].facts.name: each for each in table.state.active.values()}
    assert sorted(sheets) == sorted(demo.CALLINGS)
    shown = table.reads(SCREEN)
    assert f"Round 2 {sheets['Fighter'].sheet.name}’s turn" in shown
    assert table.state.storyline.stage.title == "The Ringers"
    assert len(table.snapshot.tools.state.current.markers) == 11
    assert "Bugbear Bloodied" in shown
    assert "Concentrating: Bless" in shown
    assert "Ghoul" not in shown
    assert "spell:shield" in [offer.option for _, offer in open_offers(table.state)]


def test_a_wizard_who_rolled_badly_is_still_offered_shield(seeded_dice):
    seeded_dice.seed(114)
    job = Sitting.of(demo.make()).state
    sheets = {each.sheet.careers[0].facts.name: each.sheet for each in job.active.values()}
    assert sheets["Wizard"].rolled["int"] == 8, "The draft has changed: find another seed."
    assert "spell:shield" in [offer.option for _, offer in open_offers(job)]


def test_every_tap_of_the_benchmark_is_accepted_and_shown_into_a_second_round():
    table = play.prepare()
    taps, entry = play.taps(table), None
    for _ in range(110):
        name, op, args = taps.send(entry)
        before, entry = table.snapshot.revision, table.tap(name, op, **args)
        assert table.snapshot.journal[0].number == entry > before
    assert table.snapshot.game.state.fight.round == 2
