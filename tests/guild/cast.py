"""A guild of four, played in this process. Sam runs the first job."""

from collections import Counter

from guild import demo as steps
from guild.adventure.selectors.preview import preview
from guild.ledger.rules import accounts
from guild.models import Transfer
from tests.support.sitting import Sitting

MEMBERS = ("Sam", "Mara", "Tom", "Priya")


class Guild(Sitting):
    @property
    def offstage(self):
        """The same table, without drawing every screen after every tap."""
        script = steps.Script.__new__(steps.Script)
        vars(script).update(vars(self))
        return script

    @property
    def facts(self):
        return self.snapshot.campaign

    @property
    def preview(self):
        return preview(self.facts, self.facts.adventure)

    def roster(self, name):
        return self.facts.rosters[self.seat(name)]

    def tokens(self, *characters):
        return [self.facts.tokens(each.number) for each in characters]

    def run(self, op, **args):
        return steps.run(self, op, **args)

    def run_refused(self, op, **args):
        return self.refused(steps.gm(self), f"guild.{op}", adventure=self.facts.adventures, **args)

    @property
    def turn(self):
        """Whose pick it is, and the fields that name that turn."""
        draft = self.facts.draft
        fields = {"draft": draft.number, "turn": len(draft.state.picks)}
        return steps.player(self, draft.state.turn.seat), fields

    def pick(self):
        who, fields = self.turn
        self.tap(who, "guild.pick", rookie=next(iter(self.facts.draft.pool)), **fields)
        return self.roster(who)[-1]

    def debrief(self, *, dead=(), rating=1):
        """Play a job in which each Responsibility pays 1, and return the party."""
        table = self.offstage
        steps.brief(table, rating=rating)
        for duty in self.facts.adventure.duties:
            steps.run(table, "promise", duty=duty, bonus=1)
        steps.depart(table)
        party = steps.party(table)
        for at in dead:
            steps.kill(table, party[at])
        steps.come_home(self)
        return party


def founded(size=2):
    table = steps.Script("guild", "The Test Guild", *MEMBERS)
    table.tap("Sam", "guild.resize", size=size)
    steps.draft(table)
    return Guild.of(table)


def check_books(facts):
    """The balances are the sums of the transfers, and nobody is in debt."""
    sums = Counter()
    rows = Transfer.objects.filter(posting__guild=facts.id)
    for source, target, amount in rows.values_list("source", "target", "amount"):
        sums[source] -= amount
        sums[target] += amount
    assert facts.balances == {account: amount for account, amount in sums.items() if amount}
    assert all(sums[account] >= 0 for account in sums if account not in accounts.SOURCES)
    assert sum(sums[account] for account in accounts.POINT_ACCOUNTS) == 0
