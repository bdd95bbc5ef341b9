"""A fight with a chosen party. Sam is the GM, and Mara, Tom and Priya play numbers 1, 2 and 3."""

from guild.fifth_edition import inventory
from guild.job.rules import handover, resolving, scenes
from guild.job.rules.state import whose_turn
from tests.guild.fifth_edition.cast import character
from tests.guild.job.conftest import Field

PLAYERS = ("Mara", "Tom", "Priya")


def hero(calling, level=1, *goods, spells=(), race="Tiefling", **scores):
    sheet = character(race, calling, level, calling, bare=True, **scores)
    for base in goods:
        inventory.add_goods(sheet, base)
    if spells:
        career = sheet.careers[0]
        career.spells = career.prepared = tuple(f"spell:{key}" for key in spells)
    return sheet


class Fight(Field):
    def __init__(self, *sheets):
        super().__init__("guild", "The Test Guild", "Sam", *PLAYERS)
        seats = map(self.seat, PLAYERS)
        party = [handover.Traveller(n + 1, next(seats), sheet) for n, sheet in enumerate(sheets)]
        self.set_out(handover.depart("Rats", party))

    def add(self, monster, count=1, initiative=2, **more):
        """Return their keys."""
        key = f"monster:{monster}"
        entry = self.tap(
            "Sam", "job.add_foes", monster=key, count=count, bonus=0, faces=[initiative], **more
        )
        return [f"foe-{entry}-{at:02}" for at in range(count)]

    def start(self):
        """The characters go in order of number, ahead of the foes."""
        self.tap("Sam", "job.start_fight", faces=[*[20, 15, 10][: len(self.state.members)], None])

    def next_turn(self, **more):
        fight = self.state.fight
        return self.tap("Sam", "job.end_turn", turn=fight.turn, round=fight.round, **more)

    @property
    def whose(self):
        return whose_turn(self.state).name

    def creature(self, key):
        return scenes.creatures_of(self.state)[str(key)]

    def effects(self, key):
        return sorted(each.lasting.name for each in self.creature(key).running)

    def offered(self, by, word=""):
        """The offers whose option has this word in it, earliest first."""
        found = resolving.open_offers(self.state)
        own = (each for each in found if each[1].by == str(by) and word in each[1].option)
        return sorted(own, key=lambda each: each[0])

    def react(self, name, by, word, **more):
        entry, offer = self.offered(by, word)[0]
        return self.tap(name, "job.react", entry=entry, **dict(offer), **more)

    def rule(self, entry, ruling, on=None, **more):
        rolls = (line for line in self.state.recent[entry].lines if line.outcome)
        line = next(line for line in rolls if on is None or line.on == str(on))
        return self.tap("Sam", "job.rule", entry=entry, line=line.id, ruling=ruling, **more)
