"""A prepared job whose every secret has a word that appears nowhere else."""

from games.engine.commands import Who
from games.stories.actions.keeping import save
from games.table.commit import gate
from games.table.commit.action import Action
from guild.adventure.rules.briefing import Briefing
from guild.noticeboard.rules.outline import Find, FoeGroup, JobCard, JobOutline, Temptation, Trap

PIT = Trap(name="Oubliette", notes="Hinged", dc=13, damage="2d6", condition="prone")
MILL = JobOutline(
    briefing=Briefing(
        title="The Mill", client="The Miller", summary="It grinds by night.", rating=3
    ),
    notes="Embezzlement",
    scenes=(
        JobCard(
            id="yard",
            title="The Yard",
            aloud="Flour lies like snow.",
            notes="Footprints",
            foes=(
                FoeGroup(monster="monster:ghoul", name="Lurker", hidden=True),
                FoeGroup(monster="monster:goblin", count=4),
            ),
            traps=(PIT,),
            loot=(Find(name="Candelabrum", worth=90), Find(name="torch", count=2)),
            temptations=(
                Temptation(responsibility="treasurer", moment="Haggling"),
                Temptation(responsibility="Unheld", moment="Nobodys"),
            ),
        ),
        JobCard(
            id="loft",
            title="Hayloft",
            aloud="Rafters",
            foes=(FoeGroup(monster="monster:ogre", name="Grindle"),),
            finale=True,
        ),
    ),
)
SECRETS = ("Embezzlement", "Footprints", "Lurker", "Ghoul", "Oubliette", "Hinged", "Candelabrum")
SECRETS += ("Haggling", "Hayloft", "Rafters", "Grindle")


class Shelve(Action):
    """Stands for an evening in the editor."""

    op = "test.shelve"
    who = Who.GM
    outline: JobOutline

    def apply(self, context):
        save(context, self.outline, "mill")


def shelve(table, outline=MILL):
    """As the GM's own, under the key "mill"."""
    gate.submit_as_system(table.snapshot.table.id, Shelve(outline=outline))
