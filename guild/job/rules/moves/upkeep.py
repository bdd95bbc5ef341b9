"""Keeping the sheet: notes, counters, conditions, overrides, and the GM's overrule."""

from collections.abc import Mapping

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import Name, Story
from guild.fifth_edition import growth, health
from guild.fifth_edition.model import Counter, Rest
from guild.fifth_edition.srd import CONDITIONS, SKILLS
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Act, Deed, Key
from guild.job.rules.state import Job

MOST_COUNTERS = 20


class Upkeep(Deed):
    needs = "nothing"


class WriteNotes(Upkeep):
    op = "job.write_notes"
    notes: Story

    def stored(self, state: Job, context: MoveContext) -> Mapping[str, object]:
        return {"notes": state.member(self.character).sheet.notes}

    def do(self, act: Act) -> None:
        act.sheet.notes = self.notes


class AddCounter(Upkeep):
    op = "job.add_counter"
    name: Name
    most: int = Field(ge=1, le=200, title="Uses")
    recharge: Rest = "long"

    def do(self, act: Act) -> None:
        """Adding a name again changes that counter, as a new level often does."""
        counters, key = act.sheet.counters, self.name.casefold()[:60]
        used = min(self.most, counters[key].used) if key in counters else 0
        counters[key] = Counter(name=self.name, most=self.most, used=used, recharge=self.recharge)
        if len(counters) > MOST_COUNTERS:
            raise Refusal(f"A sheet holds {MOST_COUNTERS} counters. Remove one first.")
        act.context.say(f"{act.name} has {self.name}: {self.most} for each {self.recharge} rest.")


def _counter(act: Act, key: str) -> Counter:
    if key not in act.sheet.counters:
        raise Refusal(f"{act.name} no longer has that counter.")
    return act.sheet.counters[key]


class SetCounter(Upkeep):
    op = "job.set_counter"
    counter: Key
    left: int = Field(ge=-1, le=201)

    def do(self, act: Act) -> None:
        counter = _counter(act, self.counter)
        if self.left < 0:
            raise Refusal(f"{counter.name} is used up. It comes back on a {counter.recharge} rest.")
        if self.left > counter.most:
            raise Refusal(f"{counter.name} holds {counter.most} at most.")
        if counter.used != counter.most - self.left:
            counter.used = counter.most - self.left
            act.context.say(f"{act.name}'s {counter.name}: {self.left} of {counter.most} left.")


class RemoveCounter(Upkeep):
    op = "job.remove_counter"
    counter: Key

    def do(self, act: Act) -> None:
        act.context.say(f"{act.name} no longer counts {_counter(act, self.counter).name}.")
        del act.sheet.counters[self.counter]


class SetSlots(Upkeep):
    """Spell slots regained or spent by a feature, with no spell cast."""

    op = "job.set_slots"
    slot: Key
    left: int = Field(ge=0, le=9)

    def do(self, act: Act) -> None:
        most = act.numbers.spell_slots.get(self.slot, 0)
        if not most or self.left > most:
            raise Refusal(f"{act.name} does not have that many slots of that level.")
        act.sheet.slots_used[self.slot] = most - self.left
        level = act.numbers.slot_level(self.slot)
        act.context.say(f"{act.name}'s level {level} slots: {self.left} of {most} left.")


class SetCondition(Upkeep):
    op = "job.set_condition"
    condition: Key
    on: bool = False

    def do(self, act: Act) -> None:
        if self.condition not in CONDITIONS:
            raise Refusal("That is not a condition. Choose one from the list.")
        if self.on == (self.condition in act.sheet.conditions):
            return
        if self.on:
            act.sheet.conditions[self.condition] = True
        else:
            del act.sheet.conditions[self.condition]
        act.context.say(f"{act.name} is {'' if self.on else 'no longer '}{self.condition}.")


class SetFatigue(Upkeep):
    op = "job.set_fatigue"
    level: int = Field(ge=0, le=6)

    def do(self, act: Act) -> None:
        if self.level != act.sheet.fatigue:
            reliance.on_sheet(act.context, self.character, *reliance.NUMBERS)
            act.sheet.fatigue = self.level
            text = f"{act.name}'s exhaustion is {act.numbers.exhaustion}."
            act.tell([text, *health.settle(act.sheet)])


class SetTraining(Upkeep):
    op = "job.set_training"
    skill: Key
    training: int = Field(ge=0, le=2)

    def do(self, act: Act) -> None:
        if self.skill not in SKILLS:
            raise Refusal("That is not a skill. Choose one from the list.")
        act.sheet.skills[self.skill] = self.training
        if not self.training and self.skill not in act.sheet.race.skills:
            del act.sheet.skills[self.skill]
        has = ("no proficiency", "proficiency", "expertise")[self.training]
        act.context.say(f"{act.name} has {has} in {SKILLS[self.skill].name}.")


class Override(Upkeep):
    op = "job.override"
    key: Key
    value: int | None = Field(default=None, ge=-999, le=999)

    def do(self, act: Act) -> None:
        text, *notes = growth.override(act.sheet, self.key, self.value)
        act.context.say(f"{act.name}: {text}", notes=notes)


class Overrule(Upkeep):
    op = "job.overrule"
    who = Who.GM
    on: bool = False

    def do(self, act: Act) -> None:
        if self.on != act.member.excused:
            act.member.excused = self.on
            allowed = f"The GM overrules: {act.name} may do one thing that the rules forbid."
            act.context.say(allowed if self.on else f"The rules bind {act.name} again.")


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
