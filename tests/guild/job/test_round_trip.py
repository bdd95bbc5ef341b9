"""Through the campaign's own commands: what happens in one place is there in the other."""

import pytest

from guild import demo as guild_demo
from tests.support.sitting import Sitting

pytestmark = pytest.mark.django_db


def build(table, *upgrades):
    for upgrade in upgrades:
        table.tap("Sam", "hq.propose", upgrade=upgrade)
        motion = table.snapshot.revision
        table.tap("Mara", "hq.side", motion=motion, agrees=True)
        table.tap("Sam", "hq.build", upgrade=upgrade)


def test_a_flask_bought_goes_on_the_job_and_a_wound_taken_comes_to_the_infirmary():
    script = guild_demo.found(members=("Sam", "Mara"))
    for step in (
        lambda table: guild_demo.brief(table, rating=4),
        guild_demo.depart,
        guild_demo.come_home,
        guild_demo.pay,
    ):
        step(script)
    build(script, "workshop-1", "infirmary-1")
    guild_demo.brief(script, rating=9)
    [hero], gm = guild_demo.party(script), guild_demo.gm(script)
    table, name, who = (
        Sitting.of(script),
        guild_demo.player(script, hero.seat),
        {"character": hero.number},
    )
    table.tap(name, "hq.flask", **who, size="Small", liquid="Antitoxin")

    guild_demo.depart(table)
    assert "Small flask of antitoxin about 5 uses left" in table.reads(name)
    table.tap(name, "job.use", **who, item="flask", faces=[1])
    table.tap(gm, "job.inflict", **who, what="wound", place="knee")
    table.tap(gm, "job.stress", everyone=True, tier="monstrous")
    table.tap(gm, "job.damage", everyone=True, amount=2)
    guild_demo.come_home(table)
    guild_demo.pay(table)

    sheet = guild_demo.guild_at(table).characters[hero.number].sheet
    assert (sheet.items["flask"].supply.die, sheet.stress, sheet.hp) == ("d4", 8, hero.sheet.hp)
    table.tap(name, "hq.heal_wound", **who, wound="wound")
    assert "knee wound has healed" in " ".join((table.last.text, *table.last.notes))
