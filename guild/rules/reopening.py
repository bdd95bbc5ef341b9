"""What has to be reversed before a payout can be."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from guild.rules.accounts import POINTS, SOURCES


class Booked(NamedTuple):
    """A posting that stands."""

    number: int
    kind: str
    reason: str
    character: int | None
    gains: Counter[str]


def in_the_way(
    payout: Booked, later: Sequence[Booked], balances: Mapping[str, int]
) -> list[Booked]:
    """The later postings to reverse, newest first, so that no account goes below zero."""
    newest_first = sorted(later, key=lambda each: -each.number)
    chosen: set[int] = set()
    while True:
        going = [each for each in newest_first if each.number in chosen]
        short = _first_shortfall([*going, payout], balances)
        spenders = (
            each
            for each in newest_first
            if short and each.number not in chosen and each.gains[short] < 0
        )
        spender = next(spenders, None)
        if spender is None:
            return going
        chosen.add(spender.number)
        chosen.update(each.number for each in later if _rests_on(each, spender))


def _first_shortfall(reversing: Sequence[Booked], balances: Mapping[str, int]) -> str | None:
    left = Counter(balances)
    for each in reversing:
        left.subtract(each.gains)
        for account in each.gains:
            if left[account] < 0 and account not in SOURCES:
                return account
    return None


def _rests_on(posting: Booked, earlier: Booked) -> bool:
    """Anything may have needed an upgrade, and a character's purchases build on each other."""
    if posting.number <= earlier.number or posting.kind == "recruit":
        return False
    same_character = earlier.character is not None and posting.character == earlier.character
    return same_character or earlier.gains[POINTS] < 0
