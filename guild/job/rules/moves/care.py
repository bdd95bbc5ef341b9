"""Looking after the hurt: first aid, wounds, injuries and afflictions."""

from typing import Literal

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import OptionalName
from guild.fifth_edition import health, stress, wounds
from guild.fifth_edition.checks import Edge, Rolled, Test
from guild.fifth_edition.model import Sheet
from guild.job.rules.moves import reliance
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import CharacterMove, Key, Number
from guild.job.rules.state import Job

STABILISING_DC = 10
RESTORATION_HELPS_TO_LEVEL = 10


def supplies_reminder(job: Job) -> list[str]:
    """What counts as supplies is the table's call, so having no healer's kit only warns."""
    items = (item for member in job.members.values() for item in member.sheet.items.values())
    if any(item.base == "healers-kit" and item.place != "home" for item in items):
        return []
    return ["This needs a bandage or similar supplies, and nobody has a healer's kit."]


def _patient(actor: Actor, character: int, *ailments: str) -> Sheet:
    sheet = actor.companion(character).sheet
    reliance.on_sheet(actor.context, character, *ailments)
    if sheet.fate == "dead":
        raise Refusal(f"{sheet.name} is dead, and past helping.")
    return sheet


def _report(actor: Actor, doing: str, rolled: Rolled, dc: int, notes: list[str]) -> None:
    passed = rolled.total >= dc
    actor.context.say(
        f"{actor.name} {doing}. Medicine: {rolled.sum} against DC {dc}.",
        verdict="Success." if passed else "Failure.",
        tone="good" if passed else "bad",
        notes=rolled.notes + notes,
    )


class Stabilise(CharacterMove):
    op = "job.stabilise"
    patient: Number
    # A healer's kit or a cantrip needs no roll.
    surely: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            patient = _patient(actor, self.patient, "hp", "stable")
            if not health.is_dying(patient):
                raise Refusal(f"{patient.name} is not dying.")
            if self.surely:
                text, notes = f"{actor.name} tends {patient.name}.", health.stabilise(patient)
                context.say(text, verdict="Stable.", tone="good", notes=notes)
                return
            rolled = actor.roll(Test("check", "wis", "medicine"))
            notes = health.stabilise(patient) if rolled.total >= STABILISING_DC else []
            _report(actor, f"tries to stabilise {patient.name}", rolled, STABILISING_DC, notes)


class TreatWound(CharacterMove):
    op = "job.treat_wound"
    patient: Number
    wound: Key
    edge: Edge = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            patient = _patient(actor, self.patient, "wounds")
            wound = wounds.wound_of(patient, self.wound)
            if reason := wounds.first_aid_error(wound):
                raise Refusal(reason)
            rolled = actor.roll(wounds.medicine(actor.numbers), self.edge)
            wound.treated = rolled.total >= wounds.TREATING_DC
            notes = ["The wound stays, but its exhaustion lifts."] * wound.treated
            doing = f"spends an hour on {patient.name}'s {wound.place} wound"
            _report(actor, doing, rolled, wounds.TREATING_DC, notes + supplies_reminder(job))


class HealWound(CharacterMove):
    op = "job.heal_wound"
    needs = "alive"
    wound: Key
    by_magic: bool = False
    edge: Edge = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.by_magic:
                healed = wounds.heal_wound(actor.sheet, self.wound)
                actor.tell([*healed, "Magic that heals a wound restores no hit points."])
            else:
                reliance.on_roll(context, self.character, actor.numbers, wounds.HEALING)
                actor.tell(wounds.roll_to_heal(actor.sheet, self.wound, context.dice, self.edge))


class TreatInjury(CharacterMove):
    """Medical aid, by a companion. A prosthesis or strong magic is `MendInjury`."""

    op = "job.treat_injury"
    patient: Number
    injury: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            patient = _patient(actor, self.patient, "injuries")
            context.rely("members", self.patient, "rest")
            injury = wounds.injury_of(patient, self.injury)
            if reason := wounds.medical_aid_error(injury):
                raise Refusal(reason)
            if job.members[self.patient].rest != "long":
                actor.forbid("Medical aid takes a long rest in a settlement.")
            rolled, dc = actor.roll(wounds.medicine(actor.numbers)), injury.dc or 0
            notes = wounds.treat_injury(patient, self.injury) if rolled.total >= dc else []
            _report(actor, f"gives {patient.name} medical aid", rolled, dc, notes)


class MendInjury(CharacterMove):
    op = "job.mend_injury"
    needs = "alive"
    injury: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.tell(wounds.treat_injury(actor.sheet, self.injury))


class AttemptCure(CharacterMove):
    op = "job.attempt_cure"
    needs = "alive"
    affliction: Key
    restoration: bool = False
    edge: Edge = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            edge = self.edge
            actor.rely("afflictions")
            if not self.restoration:
                context.rely("members", self.character, "rest")
            if self.restoration:
                helps = actor.sheet.level <= RESTORATION_HELPS_TO_LEVEL
                edge = "advantage" if helps else "disadvantage"
            elif actor.member.rest != "long":
                actor.forbid("Shedding an affliction takes a long rest, or Greater Restoration.")
            dice, tables = context.dice, job.tables
            text, *notes = stress.attempt_cure(actor.sheet, self.affliction, dice, tables, edge)
            held = self.affliction in actor.sheet.afflictions
            verdict = "Not cured." if held else "Cured."
            context.say(text, verdict=verdict, tone="bad" if held else "good", notes=notes)


class Inflict(CharacterMove):
    op = "job.inflict"
    who = Who.GM
    needs = "alive"
    what: Literal["wound", "injury", "affliction"]
    place: OptionalName = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            sheet, dice, tables = actor.sheet, context.dice, job.tables
            reliance.on_sheet(context, self.character, *reliance.NUMBERS)
            if self.what == "affliction":
                actor.tell([f"The GM afflicts {actor.name}.", *stress.afflict(sheet, dice, tables)])
            elif self.what == "wound":
                actor.tell([wounds.wound(sheet, dice, self.place), *health.settle(sheet)])
            else:
                actor.tell([wounds.maim(sheet, dice, tables), *health.settle(sheet)])


class Lift(CharacterMove):
    """Strike out an injury or an affliction; or roll an injury again when it makes no sense."""

    op = "job.lift"
    who = Who.GM
    needs = "nothing"
    what: Literal["injury", "affliction"]
    key: Key
    reroll: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.what == "affliction":
                actor.tell(["The GM lifts an affliction.", *stress.cure(actor.sheet, self.key)])
                return
            name = wounds.injury_of(actor.sheet, self.key).name
            del actor.sheet.injuries[self.key]
            again = [wounds.maim(actor.sheet, context.dice, job.tables)] if self.reroll else []
            struck = f"The GM strikes out {actor.name}'s injury: {name.lower()}."
            actor.tell([struck, *again, *health.settle(actor.sheet)])


MOVES = (Stabilise, TreatWound, HealWound, TreatInjury, MendInjury, AttemptCure, Inflict, Lift)
