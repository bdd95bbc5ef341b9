"""What the GM records at a debriefing, besides the verdict on each Responsibility."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from pydantic import Field

from games.engine.audience import Public
from games.engine.commands import StrictModel
from games.engine.content import Content
from guild.adventure.rules.payout import Payout
from guild.fifth_edition.model import Item

# The start of the key of a valuable that the party brought from the field.
FOUND = "found-"


class Loot(StrictModel):
    name: Public[str]
    gold: Public[int]
    handed_in: Public[bool] = True
    # What the party said that it was worth, if they brought it from the field.
    listed: Public[int | None] = None


class Remains(StrictModel):
    """What became of a dead character's things."""

    lost: Public[int] = 0
    gear_recovered: Public[bool] = True
    # They came back after the payout, and a correction leaves their estate where it went.
    estate_stands: Public[bool] = False


class Objection(StrictModel):
    seat: Public[int]
    # The Responsibility whose verdict is disputed; 0 for anything else.
    about: Public[int]
    why: Public[str] = ""


class Estate(StrictModel):
    savings: Public[int]
    heirs: Public[tuple[int, ...]]
    # Who was handed the gear, and what it was.
    gear_to: Public[int | None] = None
    gear: Public[tuple[Item, ...]] = ()


class Basis(StrictModel):
    """What a payout took from the guild as it then was. A correction starts from the same."""

    stipend: Public[bool]
    loot_percent: Public[int]
    # By character, for the dead and the retired.
    estates: Public[dict[int, Estate]]


class Report(StrictModel):
    succeeded: Public[bool] = True
    client_pays: Public[bool] = True
    evenings: Public[int] = 1
    wage_each_evening: Public[bool] = False
    # By the number of the entry that listed it, or its place among what the party brought.
    loot: Public[dict[str, Loot]] = Field(default_factory=dict)
    remains: Public[dict[int, Remains]] = Field(default_factory=dict)
    objections: Public[list[Objection]] = Field(default_factory=list)
    stipend_for: Public[int | None] = None
    # Those who died, earliest first, and then those who left play.
    fallen: Public[list[int]] = Field(default_factory=list)
    wiped_out: Public[bool] = False
    # The titles of those that were played, in order.
    scenes: Public[tuple[str, ...]] = ()
    # None until it is first paid.
    basis: Public[Basis | None] = None

    @property
    def gold(self) -> int:
        return sum(each.gold for each in self.loot.values() if each.handed_in)

    def remains_of(self, character: int) -> Remains:
        return self.remains.get(character, Remains())

    def on_return(
        self,
        evenings: int,
        valuables: Iterable[tuple[str, int]],
        fallen: Sequence[int],
        wiped_out: bool,
    ) -> "Report":
        """A copy updated from the job's state. What an earlier debriefing recorded is kept."""
        report, same_end = self.copied(), wiped_out == self.wiped_out
        appraised = [report.loot.pop(key) for key in self.loot if key.startswith(FOUND)]
        found = {}
        for at, (name, gold) in enumerate(valuables):
            known = (old for old in appraised if old.name == name and old.listed in (gold, None))
            if loot := next(known, None):
                appraised.remove(loot)
            loot = loot or Loot(name=name, gold=gold, handed_in=not wiped_out)
            loot.listed, loot.handed_in = gold, loot.handed_in if same_end else not wiped_out
            found[f"{FOUND}{at}"] = loot
        report.loot = found | report.loot
        report.remains = {n: remains for n, remains in report.remains.items() if n in fallen}
        report.evenings, report.fallen, report.wiped_out = evenings, list(fallen), wiped_out
        report.succeeded = self.succeeded if same_end else not wiped_out
        return report


class Named(NamedTuple):
    """A character, as a payslip calls them."""

    name: str
    seat: int
    calling: str


class Paid(Content):
    """A payout as it was paid."""

    payout: Public[Payout]
    names: Public[dict[int, Named]]
    # The fingerprint of the preview that was accepted; the posting's number, and the entry's.
    preview: Public[str]
    posting: Public[int]
    entry: Public[int]
    guild: Public[str] = ""
    # Once it is corrected: the first payment's entry, what the latest correction did in words,
    # and what has been written off, by account.
    first_entry: Public[int | None] = None
    corrections: Public[tuple[str, ...]] = ()
    written_off: Public[dict[str, int]] = Field(default_factory=dict)

    @property
    def made(self) -> int:
        """The entry of the first payment. Payslips use the names that people had then."""
        return self.first_entry or self.entry


def fingerprint(*effects: object) -> str:
    """A hash of all that Pay out would do, so that a stale preview can be refused."""
    return sha256(repr(effects).encode()).hexdigest()[:16]
