"""The heaviest ordinary tap: a Fireball on eight of 20 foes, beside six level 10 characters."""

import asyncio

from games.engine.commands import Who
from games.table.commit import gate
from games.table.commit.action import Action
from guild import demo as guild_demo
from guild.job import demo as job_demo
from guild.job.registration import JOB
from guild.job.rules.state import Job
from tests.bench import live, load
from tests.bench.tables import Ours
from tests.guild.fifth_edition.cast import character

CALLINGS = ("Wizard", "Cleric", "Fighter", "Rogue", "Paladin", "Bard")
FOES = {"goblin": 8, "hobgoblin": 6, "bugbear": 4, "ogre": 2}
CAUGHT = 8
WARM_UP = 20


class Promote(Action):
    """Level 10 is many adventures away, so the job starts again with these sheets."""

    op = "bench.promote"
    who = Who.GM
    job: Job

    def apply(self, context):
        context.begin(JOB, self.job)


def prepare():
    table = job_demo.set_out()
    job, gm = table.snapshot.game.state.model_copy(deep=True), guild_demo.gm(table)
    for member, calling in zip(job.active.values(), CALLINGS, strict=True):
        member.sheet = character("Human", calling, 10, member.sheet.name, int=16, con=14)
    wizard = job.members[min(job.members)].sheet.careers[0]
    for field in ("spells", "prepared"):
        others = [key for key in getattr(wizard, field) or () if key != "spell:fireball"]
        setattr(wizard, field, ("spell:fireball", *others))
    gate.submit_as_system(table.snapshot.table.id, Promote(job=job))
    for name, count in FOES.items():
        table.tap(gm, "job.add_foes", monster=f"monster:{name}", count=count, hp=60)
    table.tap(gm, "job.start_fight")
    return table


def taps(table):
    """Each Fireball is followed by what puts things back, so that every one is the same work."""
    job, gm = table.snapshot.game.state, guild_demo.gm(table)
    number = min(job.members)
    name, who = guild_demo.player(table, job.members[number].seat), {"character": number}
    caught = sorted(job.foes)[:: len(job.foes) // CAUGHT][:CAUGHT]
    while True:
        yield name, "job.act", {"by": [str(number)], "option": "spell:fireball", "targets": caught}
        yield gm, "job.heal", {"foes": caught, "amount": 60}
        yield gm, "job.set_slots", who | {"slot": "3", "left": 3}
        yield gm, "job.set_burnout", who | {"die": "d8"}
        yield gm, "job.set_burnout", who | {"die": "d12"}


async def _timed(table, ports, casts):
    await load.connect([table], ports)
    samples = []
    while len(samples) < WARM_UP + casts:
        took = await table.tap()
        samples += [took] * (table.op == "job.act")
        await asyncio.sleep(0.008)
    table.close()
    del samples[:WARM_UP]
    return {"p50": load.percentile(samples, 0.5), "p99": load.percentile(samples, 0.99)}


def to_the_last_screen(running, short):
    script = prepare()
    table, ports = Ours(script.snapshot, taps(script)), [each.port for each in running]
    return {"fireball_ms": live.run(_timed(table, ports, 100 if short else 500))}
