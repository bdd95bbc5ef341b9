"""Keeping the sheet: notes, counters, conditions, overrides, and the GM's overrule."""

from collections.abc import Mapping

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.text import Name, Story
from guild.fifth_edition import counters, growth, health, story
from guild.fifth_edition.model import Rest
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import CharacterMove, Key
from guild.job.rules.state import Job


class Upkeep(CharacterMove):
    needs = "nothing"


class WriteNotes(Upkeep):
    op = "job.write_notes"
    notes: Story

    def stored(self, state: Job, context: MoveContext) -> Mapping[str, object]:
        return story.written(state.member(self.character).sheet)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            story.write(actor.sheet, {"notes": self.notes})


class AddCounter(Upkeep):
    op = "job.add_counter"
    name: Name
    most: int = Field(ge=1, le=200, title="Uses")
    recharge: Rest = "long"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(counters.add(actor.sheet, self.name, self.most, self.recharge))


class SetCounter(Upkeep):
    op = "job.set_counter"
    counter: Key
    left: int = Field(ge=-1, le=201)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(counters.set_left(actor.sheet, self.counter, self.left))


class RemoveCounter(Upkeep):
    op = "job.remove_counter"
    counter: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(counters.remove(actor.sheet, self.counter))


class SetSlots(Upkeep):
    """Spell slots regained or spent by a feature, with no spell cast."""

    op = "job.set_slots"
    slot: Key
    left: int = Field(ge=0, le=9)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(counters.set_slots_left(actor.sheet, self.slot, self.left))


class SetCondition(Upkeep):
    op = "job.set_condition"
    condition: Key
    on: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(health.set_condition(actor.sheet, self.condition, on=self.on))


class SetFatigue(Upkeep):
    op = "job.set_fatigue"
    level: int = Field(ge=0, le=6)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.level != actor.sheet.fatigue:
                reliance.on_sheet(context, self.character, *reliance.NUMBERS)
                actor.tell(health.set_fatigue(actor.sheet, self.level))


class SetTraining(Upkeep):
    op = "job.set_training"
    skill: Key
    training: int = Field(ge=0, le=2)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(growth.set_training(actor.sheet, self.skill, self.training))


class Override(Upkeep):
    op = "job.override"
    key: Key
    value: int | None = Field(default=None, ge=-999, le=999)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            text, *notes = growth.override(actor.sheet, self.key, self.value)
            context.say(f"{actor.name}: {text}", notes=notes)


class Overrule(Upkeep):
    op = "job.overrule"
    who = Who.GM
    on: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.on != actor.member.excused:
                actor.member.excused = self.on
                allowed = f"The GM overrules: {actor.name} may do one thing that the rules forbid."
                context.say(allowed if self.on else f"The rules bind {actor.name} again.")


MOVES = (
    WriteNotes,
    AddCounter,
    SetCounter,
    RemoveCounter,
    SetSlots,
    SetCondition,
    SetFatigue,
    SetTraining,
    Override,
    Overrule,
)
