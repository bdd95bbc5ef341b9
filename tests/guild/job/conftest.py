import pytest

from games.engine.commands import Who
from games.table.commit import gate
from games.table.commit.action import Action
from guild.fifth_edition import inventory
from guild.job.registration import JOB
from guild.job.rules import handover
from guild.job.rules.state import Job, Responsibility
from tests.guild.fifth_edition.cast import character
from tests.guild.job.party import ASH, BRIN, COLE
from tests.support.sitting import Sitting


class SetOut(Action):
    """Starts a job with known sheets, which a draft cannot give."""

    op = "test.set_out"
    who = Who.GM
    job: Job

    def apply(self, context):
        context.begin(JOB, self.job)


def order(by, option, *targets):
    actors = by if isinstance(by, list) else [by]
    return {"by": [*map(str, actors)], "option": option, "targets": [*map(str, targets)]}


class Field(Sitting):
    def sheet(self, number):
        return self.state.members[number].sheet

    def set_out(self, state):
        gate.submit_as_system(self.snapshot.table.id, SetOut(job=state))

    def act(self, name, by, option, *targets, **more):
        return self.tap(name, "job.act", **order(by, option, *targets), **more)

    def cannot(self, name, by, option, *targets, **more):
        return self.refused(name, "job.act", **order(by, option, *targets), **more)

    def undo(self, name, entry):
        self.tap(name, "table.undo", entry=entry)

    @property
    def told(self):
        return " ".join(filter(None, (self.last.verdict, self.last.text, *self.last.notes)))


@pytest.fixture
def job(db):
    """Sam runs it. Mara's Ash is an archer, Tom's Brin a wizard, and Priya's Cole a cleric."""
    table = Field("guild", "The Test Guild", "Sam", "Mara", "Tom", "Priya")
    ash = character(name="Ash", bare=True, dex=14)
    for base, count in (("longbow", 1), ("arrows", 1), ("longsword", 1), ("torch", 4)):
        inventory.add_goods(ash, base, count)
    inventory.refill(ash, inventory.add_flask(ash, "Tiny"), liquid="Basic healing")
    brin = character("Elf", "Wizard", 3, "Brin", bare=True)
    cole = character(calling="Cleric", name="Cole", bare=True)
    responsibility = Responsibility(
        name="Treasurer", paid_if="Half the advances come home.", bonus=2
    )
    party = [
        handover.Traveller(ASH, table.seat("Mara"), ash, 5, [responsibility]),
        handover.Traveller(BRIN, table.seat("Tom"), brin, 1, charms=1, observatory_rests=1),
        handover.Traveller(COLE, table.seat("Priya"), cole),
    ]
    state = handover.depart(
        "Rats", party, containers={"Mule": 3}, legend_rerolls=1, legends=["Old Tam"]
    )
    table.set_out(state)
    return table
