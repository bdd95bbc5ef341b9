"""Through the campaign's own commands: what happens in one place is there in the other."""

import pytest

from config.demos import guild
from tests.support.sitting import Sitting

pytestmark = pytest.mark.django_db


def build(table, *upgrades):
    for upgrade in upgrades:
        table.tap("Sam", "hq.propose", upgrade=upgrade)
        motion = table.snapshot.revision
        table.tap("Mara", "hq.side", motion=motion, agrees=True)
        table.tap("Sam", "hq.build", upgrade=upgrade)


def test_a_flask_bought_goes_on_the_job_and_a_wound_taken_comes_to_the_infirmary():
    script = guild.found(members=("Sam", "Mara"))
    for step in (
        lambda table: guild.brief(table, rating=4),
        guild.depart,
        guild.come_home,
        guild.pay,
    ):
        step(script)
    build(script, "workshop-1", "infirmary-1")
    guild.brief(script, rating=9)
    [hero], gm = guild.party(script), guild.gm(script)
    table, name, who = (
        Sitting.of(script),
        guild.player(script, hero.seat),
        {"character": hero.number},
    )
    table.tap(name, "hq.flask", **who, size="Small", liquid="Antitoxin")

    guild.depart(table)
    assert "Small flask of antitoxin about 5 uses left" in table.reads(name)
    table.tap(name, "job.use", **who, item="flask", faces=[1])
    table.tap(gm, "job.inflict", **who, what="wound", place="knee")
    table.tap(gm, "job.stress", everyone=True, tier="monstrous")
    table.tap(gm, "job.damage", everyone=True, amount=2)
    guild.come_home(table)
    guild.pay(table)

    sheet = guild.facts(table).characters[hero.number].sheet
    assert (sheet.items["flask"].supply.die, sheet.stress, sheet.hp) == ("d4", 8, hero.sheet.hp)
    table.tap(name, "hq.heal_wound", **who, wound="wound")
    assert "knee wound has healed" in " ".join((table.last.text, *table.last.notes))
