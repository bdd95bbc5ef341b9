"""Proposals, requests and disputes, and who has a say in them."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.people import Party


class MotionKind(StrEnum):
    # A proposal to build something.
    UPGRADE = "upgrade"
    # A request to borrow from the Vault.
    LOAN = "loan"
    DISPUTE = "dispute"


class MotionState(NamedTuple):
    number: int
    kind: MotionKind
    subject: str
    seat: int
    character: int | None
    involved: tuple[int, ...]
    ayes: tuple[int, ...]
    noes: tuple[int, ...]

    def stance(self, seat: int | None) -> bool | None:
        return True if seat in self.ayes else False if seat in self.noes else None


def majority(party: Party) -> int:
    return len(party.ring) // 2 + 1


def judge(dispute: MotionState, party: Party, last_gm: int | None) -> int | None:
    """The latest GM, unless the dispute concerns them or they have left."""
    return last_gm if last_gm in party.seated and last_gm not in dispute.involved else None


def jury(dispute: MotionState, party: Party, last_gm: int | None) -> tuple[int, ...]:
    """The seats that decide a dispute: its judge, or else the uninvolved, or else everybody."""
    if (alone := judge(dispute, party, last_gm)) is not None:
        return (alone,)
    seats = tuple(party.seated)
    return tuple(seat for seat in seats if seat not in dispute.involved) or seats
