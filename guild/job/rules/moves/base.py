"""The three kinds of move on a job: the GM's, one character's, and several characters'."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from guild.job.rules.moves.actor import OUT_OF_PLAY, Actor, Need, incapacity
from guild.job.rules.moves.falls import recording_falls
from guild.job.rules.moves.journal import add_notes, alert
from guild.job.rules.state import Job, Member

Key = Annotated[str, StringConstraints(max_length=60)]
Number = Annotated[int, Field(ge=0, le=2**53)]
Amount = Annotated[int, Field(ge=1, le=999)]


class JobMove(Move[Job]):
    who = Who.GM


def controls(viewer: Viewer, member: Member) -> bool:
    return viewer.is_gm or viewer.seat == member.seat


def controlled(job: Job, context: MoveContext, character: int) -> Member:
    member = job.member(character)
    if not controls(context.viewer, member):
        raise Refusal(f"{member.sheet.name} is not your character. Ask their player or the GM.")
    return member


class CharacterMove(JobMove):
    """A move for one character, by their player or by the GM. Its `apply` uses `acting`."""

    who = Who.ANYONE
    needs: ClassVar[Need] = "awake"

    character: Number

    @classmethod
    def is_able(cls, member: Member) -> bool:
        """Whether the character is well enough for this move, or the GM has overruled that."""
        return member.excused or incapacity(member.sheet, cls.needs) is None

    @contextmanager
    def acting(self, job: Job, context: MoveContext) -> Iterator[Actor]:
        """Check who may act. Afterwards, alert those affected and use up any overrule."""
        with recording_falls(job, context):
            actor = Actor(job, context, self.character, controlled(job, context, self.character))
            actor.check_able(self.needs)
            yield actor
            alert(context, (actor.member, *actor.companions))
            if actor.overruled:
                actor.member.excused = False
                add_notes(context, *actor.overruled)


class GroupMove(JobMove):
    """A move for some or all of the party. A player may name only their own characters."""

    who = Who.ANYONE

    characters: list[Number] = Field(default_factory=list, max_length=50)
    everyone: bool = False

    @contextmanager
    def affecting(self, job: Job, context: MoveContext) -> Iterator[None]:
        """Afterwards, record who fell, and alert the players of the characters named."""
        named = [m for n, m in job.active.items() if self.everyone or n in self.characters]
        with recording_falls(job, context):
            yield
        alert(context, named)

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
