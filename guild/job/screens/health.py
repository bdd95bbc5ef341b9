"""The Health panel: meters, first aid, and a character's wounds, afflictions and conditions."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf
from guild.fifth_edition import health, stress, wounds
from guild.fifth_edition.srd import CONDITIONS, TIERS
from guild.job.rules.moves.care import Stabilise
from guild.job.screens.character import Character
from guild.sheet.screens.parts import Harm, Hurt, Vitals


class TierRow(NamedTuple):
    """An amount of stress, with its names for gaining it and for losing it."""

    key: str
    gain: str
    relief: str
    amount: int


STRESS_TIERS = tuple(TierRow(key, t.gain, t.relief, t.fixed) for key, t in TIERS.items())


class Patient(NamedTuple):
    character: int
    name: str
    dying: bool
    wounds: tuple[Hurt, ...]
    injuries: tuple[Hurt, ...]


class FirstAidView(NamedTuple):
    character: int
    patients: tuple[Patient, ...]


class HurtsView(NamedTuple):
    character: int
    harm: Harm
    # The keys of the wounds that are due a roll to heal, and of the injuries left to treat.
    rolls_due: frozenset[str]
    treatable: frozenset[str]
    may_attempt_cure: bool


class ConditionRow(NamedTuple):
    name: str
    held: bool


class ConditionsView(NamedTuple):
    character: int
    conditions: tuple[ConditionRow, ...]
    fatigue: int


@memoised
def as_patient(number: int, character: Character) -> Patient | None:
    """What a companion could do for them, if anything."""
    sheet, harm = character.sheet, character.harm
    patient = Patient(
        number,
        sheet.name,
        health.is_dying(sheet),
        tuple(w for w in harm.wounds if not wounds.first_aid_error(sheet.wounds[w.key])),
        tuple(i for i in harm.injuries if not wounds.medical_aid_error(sheet.injuries[i.key])),
    )
    needs_help = patient.dying or patient.wounds or patient.injuries
    return patient if needs_help and sheet.fate != "dead" else None


def hurts_view(character: Character) -> HurtsView:
    sheet = character.sheet
    return HurtsView(
        character.number,
        character.harm,
        frozenset(key for key, each in sheet.wounds.items() if not wounds.healing_roll_error(each)),
        frozenset(key for key, each in sheet.injuries.items() if not wounds.treatment_error(each)),
        may_attempt_cure=not stress.cure_error(sheet),
    )


@lru_cache(maxsize=64)
def _condition_rows(held: frozenset[str]) -> tuple[ConditionRow, ...]:
    return tuple(ConditionRow(name, name in held) for name in CONDITIONS)


@memoised
def ailments(number: int, character: Character) -> tuple[Leaf, ...]:
    sheet = character.sheet
    conditions = ConditionsView(number, _condition_rows(frozenset(sheet.conditions)), sheet.fatigue)
    return (
        Leaf(f"c{number}-hurts", "guild/job/health.html:hurts", hurts_view(character)),
        Leaf(f"c{number}-conditions", "guild/job/health.html:conditions", conditions),
    )


@memoised
def regions(
    number: int, character: Character, vitals: Vitals, patients: tuple[Patient, ...], pad: Leaf
) -> tuple[Leaf, ...]:
    first_aid = FirstAidView(number, patients if Stabilise.is_able(character.member) else ())
    return (
        Leaf("job-meters", "guild/sheet/parts.html:meters", vitals),
        Leaf(f"c{number}-first_aid", "guild/job/health.html:first_aid", first_aid),
        pad,
        *ailments(number, character),
    )
