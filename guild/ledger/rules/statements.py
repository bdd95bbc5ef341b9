"""The ledger as people read it: by holder, and by topic."""

from collections import Counter
from collections.abc import Iterable

from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement

# The holder of every token that has left the treasury.
ALL = "all"

# Each topic's title, and its kinds of posting.
TOPICS = {
    "pay": ("Pay and estates", ("advance", "payout", "estate", "trust", "recruit")),
    "training": ("Training", ("level", "second-class")),
    "goods": ("Stores and flasks", ("basket", "goods")),
    "care": ("Care", ("care",)),
    "words": ("Words for the fallen", ("words",)),
    "job": ("On the job", ("service", "departure", "field")),
    "gift": ("Gifts", ("gift",)),
    "building": ("Building", ("upgrade",)),
    "by-hand": ("Set by hand", ("by-hand",)),
}
_TOPIC_OF = {kind: topic for topic, (_, kinds) in TOPICS.items() for kind in kinds}


def topic_of(kind: str) -> str:
    return _TOPIC_OF.get(kind, "pay")


def accounts_of(holder: str) -> tuple[str, ...]:
    kind, number = accounts.parts(holder)
    if kind == "purse":
        return holder, accounts.pocket(number)
    return (accounts.TREASURY,) if holder == ALL else (holder,)


def holder_of(account: str) -> str:
    kind, number = accounts.parts(account)
    if kind == "pocket":
        return accounts.purse(number)
    return ALL if account == accounts.TREASURY else account


def held(holder: str, amounts: Counter[str]) -> int:
    """A holder's part of some accounts' balances or gains."""
    total = sum(amounts[account] for account in accounts_of(holder))
    return -total if holder == ALL else total


def holders(movements: Iterable[Movement], character: int | None) -> list[str]:
    """Whose statements list a posting."""
    touched = {holder_of(account) for each in movements for account in (each.source, each.target)}
    own = () if character is None else (accounts.purse(character),)
    return sorted({ALL, *own, *touched} - {accounts.CLIENTS, accounts.WORKS})
