"""What the GM records at a debriefing, besides the verdict on each Responsibility."""

from hashlib import sha256
from typing import NamedTuple

from pydantic import Field

from games.rules.commands import Shape
from games.rules.content import Content
from guild.rules.payout import Payout


class Loot(Shape):
    name: str
    gold: int
    handed_in: bool = True


class Remains(Shape):
    """What became of a dead character's things."""

    lost: int = 0
    gear_recovered: bool = True


class Objection(Shape):
    seat: int
    # The Responsibility whose verdict is disputed; 0 for anything else.
    about: int
    why: str = ""


class Report(Shape):
    succeeded: bool = True
    client_pays: bool = True
    evenings: int = 1
    wage_each_evening: bool = False
    # By the number of the entry that listed it, or its place among what the party brought.
    loot: dict[str, Loot] = Field(default_factory=dict)
    remains: dict[int, Remains] = Field(default_factory=dict)
    objections: list[Objection] = Field(default_factory=list)
    stipend_for: int | None = None
    # Those who died, earliest first, and then those who left play.
    fallen: list[int] = Field(default_factory=list)

    @property
    def gold(self) -> int:
        return sum(each.gold for each in self.loot.values() if each.handed_in)


class Named(NamedTuple):
    """A character, as a payslip calls them."""

    name: str
    seat: int
    calling: str


class Paid(Content):
    """A payout as it was paid."""

    payout: Payout
    names: dict[int, Named]
    # The fingerprint of the preview that was accepted; the posting's number, and the entry's.
    preview: str
    posting: int
    entry: int


def fingerprint(adventure: int, payments: int, payout: Payout, report: Report) -> str:
    """It changes whenever Pay out would do anything differently."""
    buried = sorted(n for n, remains in report.remains.items() if not remains.gear_recovered)
    return sha256(repr((adventure, payments, payout, buried)).encode()).hexdigest()[:16]
