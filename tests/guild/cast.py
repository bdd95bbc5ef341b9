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
    def campaign(self):
        return self.snapshot.campaign

    @property
    def preview(self):
        return preview(self.campaign, self.campaign.adventure)

    def roster(self, name):
        return self.campaign.rosters[self.seat(name)]

    def tokens(self, *characters):
        return [self.campaign.tokens(each.number) for each in characters]

    def as_gm(self, op, **args):
        return steps.as_gm(self, op, **args)

    def as_gm_refused(self, op, **args):
        return self.refused(
            steps.gm(self), f"guild.{op}", adventure=self.campaign.adventures, **args
        )

    @property
    def turn(self):
        """Whose pick it is, and the fields that name that turn."""
        draft = self.campaign.draft
        fields = {"draft": draft.number, "turn": len(draft.state.picks)}
        return steps.player(self, draft.state.turn.seat), fields

    def pick(self):
        who, fields = self.turn
        self.tap(who, "guild.pick", rookie=next(iter(self.campaign.draft.pool)), **fields)
        return self.roster(who)[-1]

    def debrief(self, *, dead=(), rating=1):
        """Play a job in which each Responsibility pays 1, and return the party."""
        table = self.offstage
        steps.brief(table, rating=rating)
        for responsibility in self.campaign.adventure.responsibilities:
            steps.as_gm(table, "promise", responsibility=responsibility, bonus=1)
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


def check_books(campaign):
    """The balances are the sums of the transfers, and nobody is in debt."""
    sums = Counter()
    rows = Transfer.objects.filter(posting__guild=campaign.id)
    for source, target, amount in rows.values_list("source", "target", "amount"):
        sums[source] -= amount
        sums[target] += amount
    assert campaign.balances == {account: amount for account, amount in sums.items() if amount}
    assert all(sums[account] >= 0 for account in sums if account not in accounts.SOURCES)
    assert sum(sums[account] for account in accounts.POINT_ACCOUNTS) == 0
