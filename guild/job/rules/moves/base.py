"""What the job's moves share: whose character it is, the GM's overrule, and the order of death."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.dice import Dice
from games.engine.refusal import Refusal
from guild.fifth_edition import checks, inventory
from guild.fifth_edition.checks import Edge, Rolled, Test
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.moves import reliance
from guild.job.rules.state import Job, Member

Key = Annotated[str, StringConstraints(max_length=60)]
Number = Annotated[int, Field(ge=0, le=2**53)]
Amount = Annotated[int, Field(ge=1, le=999)]
Need = Literal["awake", "alive", "nothing"]

OUT_OF_PLAY = {"dead": "is dead", "broken": "has had a breakdown", "retired": "has retired"}


class JobMove(Move[Job]):
    who = Who.GM

    def apply(self, state: Job, context: MoveContext) -> None:
        down = [member for member in state.members.values() if not member.sheet.hp]
        self.make(state, context)
        for member in down:
            if member.sheet.hp:
                member.woke = context.number
        _record_falls(state, context)

    def make(self, job: Job, context: MoveContext) -> None:
        raise NotImplementedError


def add_notes(context: MoveContext, *notes: str) -> None:
    if context.report:
        context.report = context.report._replace(notes=context.report.notes + notes)


def concern(context: MoveContext, members: Iterable[Member]) -> None:
    """Show what has just been said on their players' phones, whatever page those are on."""
    if context.report and (seats := {member.seat for member in members} - {context.sender}):
        context.report = context.report._replace(concerns=context.report.concerns | seats)


def _record_falls(job: Job, context: MoveContext) -> None:
    for member in job.active.values():
        member.fell = None
    gone = [m for m in job.members.values() if m.sheet.fate != "alive" and m.fell is None]
    order = _by_d20(gone, context.dice)
    for place, member in enumerate(order):
        member.fell = (context.number, place)
    if len(order) > 1:
        add_notes(context, f"Order of falling, by d20: {', '.join(m.sheet.name for m in order)}.")


def _by_d20(members: list[Member], dice: Dice) -> list[Member]:
    """Highest first, with ties rolled again."""
    if len(members) < 2:
        return members
    rolls = [(dice.one(20, f"order of falling: {m.sheet.name}").value, m) for m in members]
    faces = sorted({face for face, _ in rolls}, reverse=True)
    return [m for face in faces for m in _by_d20([m for f, m in rolls if f == face], dice)]


def controlled(job: Job, context: MoveContext, character: int) -> Member:
    member = job.member(character)
    if context.seat not in (member.seat, context.party.chair):
        raise Refusal(f"{member.sheet.name} is not your character. Ask their player or the GM.")
    return member


@dataclass
class Act:
    """One character doing one thing."""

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

    def forbid(self, reason: str) -> None:
        """Refuse by the rules, unless the GM has overruled them for this act."""
        if not self.member.excused:
            raise Refusal(reason)
        self.overruled.append(f"The GM overruled this: {reason.partition('. ')[0].rstrip('.')}.")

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
        if self.sheet.fate != "alive":
            self.forbid(f"{self.name} {OUT_OF_PLAY[self.sheet.fate]}, and cannot act.")
        elif need == "awake" and self.sheet.hp == 0:
            self.forbid(f"{self.name} is unconscious at 0 hit points. They need healing first.")

    def at_hand(self, key: str) -> Item:
        item = inventory.held(self.sheet, key)
        self.rely("items", key, "place")
        if item.place != "carried":
            self.forbid(f"{item.name} is not being carried. Fetch it first.")
        return item

    def tell(self, sentences: list[str]) -> None:
        self.context.say(sentences[0], notes=sentences[1:])


class Deed(JobMove):
    """A move for one character, by their player or by the GM."""

    who = Who.ANYONE
    needs: ClassVar[Need] = "awake"

    character: Number

    def make(self, job: Job, context: MoveContext) -> None:
        act = Act(job, context, self.character, controlled(job, context, self.character))
        act.check_able(self.needs)
        self.do(act)
        concern(context, (act.member, *act.companions))
        if act.overruled:
            act.member.excused = False
            add_notes(context, *act.overruled)

    def do(self, act: Act) -> None:
        raise NotImplementedError


class GroupMove(JobMove):
    """A move for some or all of the party. A player may name only their own characters."""

    who = Who.ANYONE

    characters: list[Number] = Field(default_factory=list, max_length=50)
    everyone: bool = False

    def apply(self, state: Job, context: MoveContext) -> None:
        named = [m for n, m in state.active.items() if self.everyone or n in self.characters]
        super().apply(state, context)
        concern(context, named)

    def chosen(self, job: Job, context: MoveContext) -> dict[int, Member]:
        numbers = job.active if self.everyone else self.characters
        members = {number: controlled(job, context, number) for number in numbers}
        if not members:
            raise Refusal("Choose who first: tick a character, or Everyone.")
        for number, member in members.items():
            context.rely("members", number, "sheet", "fate")
            if member.sheet.fate != "alive":
                raise Refusal(f"{member.sheet.name} {OUT_OF_PLAY[member.sheet.fate]}. Untick them.")
        return members
