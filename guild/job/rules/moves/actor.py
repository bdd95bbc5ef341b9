"""The character who makes a move: whether they are able to, and the GM's overrule if not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from guild.fifth_edition import checks, inventory
from guild.fifth_edition.checks import Edge, Rolled, Test
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.moves import reliance
from guild.job.rules.state import Job, Member

# What a move requires of its character.
Need = Literal["awake", "alive", "nothing"]

OUT_OF_PLAY = {"dead": "is dead", "broken": "has had a breakdown", "retired": "has retired"}


class Incapacity(NamedTuple):
    reason: str
    advice: str = ""


def incapacity(sheet: Sheet, need: Need) -> Incapacity | None:
    if need != "nothing" and sheet.fate != "alive":
        return Incapacity(f"{sheet.name} {OUT_OF_PLAY[sheet.fate]}, and cannot act.")
    if need == "awake" and sheet.hp == 0:
        reason = f"{sheet.name} is unconscious at 0 hit points."
        return Incapacity(reason, "They need healing first.")
    return None


@dataclass
class Actor:
    """One character, for the length of one move."""

    job: Job
    context: MoveContext
    character: int
    member: Member
    overruled: list[str] = field(default_factory=list)
    companions: list[Member] = field(default_factory=list)

    @property
    def sheet(self) -> Sheet:
        return self.member.sheet

    @property
    def name(self) -> str:
        return self.member.sheet.name

    @property
    def numbers(self) -> Numbers:
        return Numbers(self.member.sheet)

    def forbid(self, reason: str, advice: str = "") -> None:
        """Refuse, unless the GM has overruled the rules. Then the journal notes the reason."""
        if not self.member.excused:
            raise Refusal(f"{reason} {advice}".rstrip())
        self.overruled.append(f"The GM overruled this: {reason}")

    def rely(self, *path: str) -> None:
        self.context.rely("members", self.character, "sheet", *path)

    def companion(self, character: int) -> Member:
        """Somebody whom this is done to."""
        self.companions.append(member := self.job.member(character))
        reliance.on_sheet(self.context, character, "fate")
        return member

    def roll(self, test: Test, edge: Edge = "") -> Rolled:
        numbers = self.numbers
        reliance.on_roll(self.context, self.character, numbers, test)
        return checks.roll(numbers, test, self.context.dice, edge)

    def check_able(self, need: Need) -> None:
        if need == "nothing":
            return
        self.rely("fate")
        if need == "awake":
            self.context.rely("members", self.character, "woke")
        if unable := incapacity(self.sheet, need):
            self.forbid(unable.reason, unable.advice)

    def at_hand(self, key: str) -> Item:
        item = inventory.held(self.sheet, key)
        self.rely("items", key, "place")
        if item.place != "carried":
            self.forbid(f"{item.name} is not being carried.", "Fetch it first.")
        return item

    def tell(self, sentences: Sequence[str]) -> None:
        """Write the journal entry, if there is anything to say: its text, and then its notes."""
        if sentences:
            self.context.say(sentences[0], notes=sentences[1:])
