"""A founded guild, with ways to set the scene that no player has."""

from collections.abc import Callable

from games.table.commit import gate
from guild import demo
from guild.campaign.actions.context import GuildAction, columns
from guild.fifth_edition import growth
from guild.fifth_edition.srd import CLASSES, RACES
from guild.headquarters.rules.plan import UPGRADES
from guild.ledger.actions import ledger
from guild.ledger.rules.accounts import CLIENTS, POINTS, TREASURY, Movement, purse
from guild.models import Built, Character, Posting
from tests.support.sitting import Sitting

NAMES = ("Ash", "Wren", "Brom", "Cora", "Dag", "Edda", "Finn", "Gale")
SCORES = {"str": 15, "dex": 12, "con": 13, "int": 10, "wis": 10, "cha": 8}


class Backstage(GuildAction):
    op = "test.backstage"

    does: Callable

    def apply(self, context):
        self.does(context)


class Hall(Sitting):
    """Sam holds the chair. Everyone has two human fighters, and Mara's first is Brom."""

    def __init__(self):
        super().__init__("guild", "The Crooked Lantern", "Sam", "Mara", "Tom", "Priya")
        self.brom, self.mate, self.toms = 3, 4, 5
        self.backstage(self._enrol)

    def _enrol(self, context):
        context.update_guild(founded=True, roster_size=2)
        human, fighter = RACES["Human"].facts, CLASSES["Fighter"].facts
        Character.objects.bulk_create(
            Character(
                guild_id=context.guild.id,
                number=at + 1,
                seat=at // 2 + 1,
                named=True,
                **columns(growth.new_sheet(SCORES, human, None, fighter, None, name)),
            )
            for at, name in enumerate(NAMES)
        )

    def quietly(self, step, *arguments, **fields):
        """Play one of the demo's steps, without drawing every screen after every tap."""
        script = demo.Script.__new__(demo.Script)
        vars(script).update(vars(self))
        step(script, *arguments, **fields)

    @property
    def campaign(self):
        return self.snapshot.campaign

    @property
    def sheet(self):
        return self.campaign.characters[self.brom].sheet

    @property
    def tokens(self):
        return self.campaign.tokens(self.brom)

    def backstage(self, does):
        gate.submit_as_system(self.snapshot.table.id, Backstage(does=does))

    def fund(self, tokens=0, points=0, character=None):
        paid = [
            Movement(TREASURY, purse(character or self.brom), tokens),
            Movement(CLIENTS, POINTS, points),
        ]
        self.backstage(lambda context: ledger.post(context, "payout", "A windfall", paid))

    def install(self, *keys):
        """Have these upgrades, and all that they need, for nothing."""
        wanted = set()
        for key in keys:
            while key:
                wanted.add(key)
                key = UPGRADES[key].needs
        rows = [
            Built(guild_id=self.campaign.id, key=key) for key in wanted - self.campaign.house.built
        ]
        self.backstage(lambda context: Built.objects.bulk_create(rows))

    def change(self, character=None, /, **fields):
        self.backstage(
            lambda context: vars(context.edit_sheet(character or self.brom)).update(fields)
        )

    def agree_on(self, key):
        motion = self.tap("Tom", "hq.propose", upgrade=key)
        for name in ("Mara", "Priya"):
            self.tap(name, "hq.side", motion=motion, agrees=True)
        return motion

    def build(self, key):
        self.agree_on(key)
        self.tap("Tom", "hq.build", upgrade=key)
        return self.posting

    def buy(self, what, /, **fields):
        """Mara spends for Brom. Returns what it cost."""
        before = self.tokens
        self.tap("Mara", f"hq.{what}", character=self.brom, **fields)
        return before - self.tokens

    def cannot_buy(self, what, /, **fields):
        return self.refused("Mara", f"hq.{what}", character=self.brom, **fields)

    @property
    def posting(self):
        """The number of the latest."""
        return Posting.objects.filter(guild=self.campaign.id).latest("number").number

    def brief(self):
        """Sam runs a job, and Brom is going."""
        self.quietly(demo.brief, "The Bell", 3)

    def finish(self):
        for step in (demo.come_home, demo.pay):
            self.quietly(step)

    def depart(self):
        self.quietly(demo.depart)
