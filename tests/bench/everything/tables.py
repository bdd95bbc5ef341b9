"""The tables on which everything is timed, with a given length of history."""

from contextlib import ExitStack
from copy import copy

from config import registry
from games.models.table import new_key
from games.table.actions.claims import AskToJoin
from games.table.actions.script import Script
from games.table.commit import gate
from guild import demo as steps
from guild.job import demo as job_demo
from tests.bench import seeding
from tests.bench.everything import commands, pages, situations
from tests.bench.everything.finding import Finder, seeded_dice
from tests.support import photos
from tests.support.sitting import Sitting


class Tables:
    """A guild in downtime, and a demo of each other game with as long a journal."""

    def __init__(self, guild, entries):
        with seeded_dice("demos"):
            self.guild, self.ez, self.zero = guild, *map(registry.make_demo, ("ez", "zero"))
        for each in (self.ez, self.zero):
            seeding.lengthen_journal(each.snapshot.table.id, entries)

    def time_commands(self, repeats):
        """Each in the first situation that allows it. Nothing is left changed."""
        finder, founding = Finder(), Script("guild", "The New Guild", *steps.MEMBERS)
        plays = [
            (self.guild, situations.in_a_guild),
            (founding, situations.in_a_new_guild),
            (self.ez, situations.in_ez),
            (self.zero, situations.in_zero),
        ]
        times = {}
        for table, play in plays:
            times |= commands.timed(copy(table), play, repeats, finder)
        return times

    def looks(self):
        """Yields each table that is worth a look, a label, and addresses that nothing links to.

        This plays one more adventure.
        """
        guild = self.guild
        yield guild, "downtime", ()
        with seeded_dice("briefing"):
            job_demo.post(guild, scenes=True)
            steps.gather(guild)
        yield guild, "briefing", ()
        with seeded_dice("fight"):
            steps.depart(guild)
            guild.tap(steps.gm(guild), "job.start_scene", scene=1, card="hall")
            guild.tap(steps.gm(guild), "job.start_fight")
        yield guild, "a fight", ()
        steps.come_home(guild)
        yield guild, "debriefing", ()
        with seeded_dice("downtime"):
            steps.downtime(guild)
        player = self.ez.snapshot.table.party.players[0]
        picture, claim = photos.add(Sitting.of(self.ez), steps.gm(self.ez)), new_key()
        portrait = f"portraits/seat-{player.seat}/"
        photos.post(Sitting.of(self.ez), player.name, portrait, photos.plain())
        gate.submit_as_system(self.ez.snapshot.table.id, AskToJoin(name="Nell", key=claim))
        yield self.ez, "EZ", (f"/claim/{claim}", f"album/{picture}/full.jpg")
        yield self.zero, "Zero", ()


def time_pages(sizes, crawls, screens_open, repeats):
    """Each size has a crawl. `screens_open(snapshot)` is a context for each look."""
    for looks in zip(*(each.looks() for each in sizes), strict=True):
        with ExitStack() as stack:
            for crawl, (table, label, also) in zip(crawls, looks, strict=True):
                stack.enter_context(screens_open(table.snapshot))
                crawl.table(table.snapshot, label, also)
            pages.time_in_turns(crawls, repeats)
