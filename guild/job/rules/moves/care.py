"""Looking after the hurt: first aid, wounds, injuries and afflictions."""

from typing import Literal

from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.engine.text import OptionalName
from guild.fifth_edition import health, stress, wounds
from guild.fifth_edition.checks import Edge, Rolled, Test
from guild.fifth_edition.model import Sheet
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Act, Deed, Key, Number
from guild.job.rules.state import Job

STABILISING_DC = 10
RESTORATION_HELPS_TO_LEVEL = 10


def supplies_reminder(job: Job) -> list[str]:
    """What counts as supplies is the table's call, so having no healer's kit only warns."""
    items = (item for member in job.members.values() for item in member.sheet.items.values())
    if any(item.base == "healers-kit" and item.place != "home" for item in items):
        return []
    return ["This needs a bandage or similar supplies, and nobody has a healer's kit."]


def _patient(act: Act, character: int, *ailments: str) -> Sheet:
    sheet = act.companion(character).sheet
    reliance.on_sheet(act.context, character, *ailments)
    if sheet.fate == "dead":
        raise Refusal(f"{sheet.name} is dead, and past helping.")
    return sheet


def _report(act: Act, doing: str, rolled: Rolled, dc: int, notes: list[str]) -> None:
    passed = rolled.total >= dc
    act.context.say(
        f"{act.name} {doing}. Medicine: {rolled.sum} against DC {dc}.",
        verdict="Success." if passed else "Failure.",
        tone="good" if passed else "bad",
        notes=rolled.notes + notes,
    )


class Stabilise(Deed):
    op = "job.stabilise"
    patient: Number
    # A healer's kit or a cantrip needs no roll.
    surely: bool = False

    def do(self, act: Act) -> None:
        patient = _patient(act, self.patient, "hp", "stable")
        if not health.is_dying(patient):
            raise Refusal(f"{patient.name} is not dying.")
        if self.surely:
            act.tell([f"{act.name} tends {patient.name}.", *health.stabilise(patient)])
            return
        rolled = act.roll(Test("check", "wis", "medicine"))
        notes = health.stabilise(patient) if rolled.total >= STABILISING_DC else []
        _report(act, f"tries to stabilise {patient.name}", rolled, STABILISING_DC, notes)


class TreatWound(Deed):
    op = "job.treat_wound"
    patient: Number
    wound: Key
    edge: Edge = ""

    def do(self, act: Act) -> None:
        patient = _patient(act, self.patient, "wounds")
        wound = wounds.wound_of(patient, self.wound)
        if wound.treated:
            raise Refusal("That wound has already been treated.")
        rolled = act.roll(wounds.medicine(act.numbers), self.edge)
        wound.treated = rolled.total >= wounds.TREATING_DC
        notes = ["The wound stays, but its exhaustion lifts."] * wound.treated
        doing = f"spends an hour on {patient.name}'s {wound.place} wound"
        _report(act, doing, rolled, wounds.TREATING_DC, notes + supplies_reminder(act.job))


class HealWound(Deed):
    op = "job.heal_wound"
    needs = "alive"
    wound: Key
    by_magic: bool = False
    edge: Edge = ""

    def do(self, act: Act) -> None:
        if self.by_magic:
            healed = wounds.heal_wound(act.sheet, self.wound)
            act.tell([*healed, "Magic that heals a wound restores no hit points."])
        else:
            reliance.on_roll(act.context, self.character, act.numbers, wounds.HEALING)
            act.tell(wounds.roll_to_heal(act.sheet, self.wound, act.context.dice, self.edge))


class TreatInjury(Deed):
    """Medical aid, by a companion. A prosthesis or strong magic is `MendInjury`."""

    op = "job.treat_injury"
    patient: Number
    injury: Key

    def do(self, act: Act) -> None:
        patient = _patient(act, self.patient, "injuries")
        act.context.rely("members", self.patient, "rest")
        injury = wounds.injury_of(patient, self.injury)
        if injury.dc is None or injury.treated:
            raise Refusal("Medical aid can do nothing more for that injury.")
        if act.job.members[self.patient].rest != "long":
            act.forbid("Medical aid takes a long rest in a settlement.")
        rolled = act.roll(wounds.medicine(act.numbers))
        notes = wounds.treat_injury(patient, self.injury) if rolled.total >= injury.dc else []
        _report(act, f"gives {patient.name} medical aid", rolled, injury.dc, notes)


class MendInjury(Deed):
    op = "job.mend_injury"
    needs = "alive"
    injury: Key

    def do(self, act: Act) -> None:
        act.tell(wounds.treat_injury(act.sheet, self.injury))


class AttemptCure(Deed):
    op = "job.attempt_cure"
    needs = "alive"
    affliction: Key
    restoration: bool = False
    edge: Edge = ""

    def do(self, act: Act) -> None:
        edge = self.edge
        act.rely("afflictions")
        if not self.restoration:
            act.context.rely("members", self.character, "rest")
        if self.restoration:
            edge = "advantage" if act.sheet.level <= RESTORATION_HELPS_TO_LEVEL else "disadvantage"
        elif act.member.rest != "long":
            act.forbid("Shedding an affliction takes a long rest, or Greater Restoration.")
        dice, tables = act.context.dice, act.job.tables
        text, *notes = stress.attempt_cure(act.sheet, self.affliction, dice, tables, edge)
        held = self.affliction in act.sheet.afflictions
        verdict = "Not cured." if held else "Cured."
        act.context.say(text, verdict=verdict, tone="bad" if held else "good", notes=notes)


class Inflict(Deed):
    op = "job.inflict"
    who = Who.GM
    needs = "alive"
    what: Literal["wound", "injury", "affliction"]
    place: OptionalName = ""

    def do(self, act: Act) -> None:
        sheet, dice, tables = act.sheet, act.context.dice, act.job.tables
        reliance.on_sheet(act.context, self.character, *reliance.NUMBERS)
        if self.what == "affliction":
            act.tell([f"The GM afflicts {act.name}.", *stress.afflict(sheet, dice, tables)])
        elif self.what == "wound":
            act.tell([wounds.wound(sheet, dice, self.place), *health.settle(sheet)])
        else:
            act.tell([wounds.maim(sheet, dice, tables), *health.settle(sheet)])


class Lift(Deed):
    """Strike out an injury or an affliction; or roll an injury again when it makes no sense."""

    op = "job.lift"
    who = Who.GM
    needs = "nothing"
    what: Literal["injury", "affliction"]
    key: Key
    reroll: bool = False

    def do(self, act: Act) -> None:
        if self.what == "affliction":
            act.tell(["The GM lifts an affliction.", *stress.cure(act.sheet, self.key)])
            return
        name = wounds.injury_of(act.sheet, self.key).name
        del act.sheet.injuries[self.key]
        again = [wounds.maim(act.sheet, act.context.dice, act.job.tables)] if self.reroll else []
        struck = f"The GM strikes out {act.name}'s injury: {name.lower()}."
        act.tell([struck, *again, *health.settle(act.sheet)])


MOVES = (Stabilise, TreatWound, HealWound, TreatInjury, MendInjury, AttemptCure, Inflict, Lift)
