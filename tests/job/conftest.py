import pytest

from games.gate import passage
from games.gate.desk import Action
from games.rules.commands import Who
from guild.rules.job import seam
from guild.rules.job.ruleset import JOB
from guild.rules.job.state import Duty, Job
from guild.rules.sheet import inventory
from tests.job.party import ASH, BRIN, COLE
from tests.sheet.cast import character
from tests.support.sitting import Sitting


class SetOut(Action):
    """Starts a job with known sheets, which a draft cannot give."""

    op = "test.set_out"
    who = Who.GM
    job: Job

    def perform(self, desk):
        desk.begin(JOB, self.job)


class Field(Sitting):
    def sheet(self, number):
        return self.state.members[number].sheet

    def set_out(self, state):
        passage.errand(self.snapshot.table.id, SetOut(job=state))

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
    duty = Duty(name="Treasurer", paid_if="Half the advances come home.", bonus=2)
    party = [
        seam.Traveller(ASH, table.seat("Mara"), ash, 5, [duty]),
        seam.Traveller(BRIN, table.seat("Tom"), brin, 1, charms=1, observatory_rests=1),
        seam.Traveller(COLE, table.seat("Priya"), cole),
    ]
    state = seam.depart(
        "Rats", party, containers={"Mule": 3}, legend_rerolls=1, legends=["Old Tam"]
    )
    table.set_out(state)
    return table
