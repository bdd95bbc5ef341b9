"""Correcting a payout by its difference, so that nothing bought since has to be reversed."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from guild.adventure.rules.payout import Payout
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import SOURCES, Movement

# The accounts that now stand for a closed one: a leaver's roster-mates, or a trust's rookie.
Successors = Mapping[str, tuple[str, ...]]

NOTHING_PAID = Payout((), 0, 0)


class Difference(NamedTuple):
    account: str
    # What it gains now. It is negative for what goes back.
    amount: int
    # What should go back too, but has been spent. Nobody goes into debt, so it is written off.
    spent: int = 0
    # What it would gain as well, had that much not been written off by an earlier correction.
    had: int = 0


class Correction(NamedTuple):
    differences: tuple[Difference, ...]
    # By account, over every correction of this payout so far.
    written_off: dict[str, int]

    @property
    def movements(self) -> list[Movement]:
        return [accounts.adjustment(d.account, d.amount, "Correction") for d in self.differences]


def passed_on(amounts: Mapping[str, int], successors: Successors) -> Counter[str]:
    """Share each closed account's amount among its successors, the odd tokens to the first."""
    found: Counter[str] = Counter()
    for account, amount in amounts.items():
        takers = successors.get(account, (account,))
        each, odd = divmod(abs(amount), len(takers))
        for at, taker in enumerate(takers):
            found[taker] += (each + (at < odd)) * (1 if amount > 0 else -1)
    return found


def correct(
    paid: Payout,
    due: Payout,
    written_off: Mapping[str, int],
    balances: Mapping[str, int],
    successors: Successors,
) -> Correction:
    """What turns the payout that was `paid` into the one that is `due`. It never overdraws."""
    change = accounts.net(due.movements)
    change.subtract(accounts.net(paid.movements))
    left_behind = {account: balances.get(account, 0) for account in successors}
    change.update(left_behind)
    change = passed_on(change, successors)
    change.subtract(left_behind)
    forgiven, differences = passed_on(written_off, successors), []
    for account, amount in change.items():
        if amount and account not in SOURCES:
            had = min(forgiven[account], max(0, amount))
            spent = max(0, -amount - balances.get(account, 0))
            forgiven[account] += spent - had
            differences.append(Difference(account, amount + spent - had, spent, had))
    return Correction(tuple(differences), dict(+forgiven))
