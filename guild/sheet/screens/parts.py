"""A sheet as screens show it, in parts small enough to redraw alone."""

from typing import NamedTuple

from guild.fifth_edition import checks, usage
from guild.fifth_edition.attacks import Attack, attacks
from guild.fifth_edition.equipment import training_name
from guild.fifth_edition.health import BREAKING_POINT, is_dying
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import OVERRIDES, PACT, Numbers
from guild.fifth_edition.srd import ABILITIES, EXHAUSTION, SKILLS
from guild.sheet.screens.pack import Gauge, gauge

STATES = {"dead": "Dead", "broken": "Breakdown", "retired": "Retired"}


class LastWordsView(NamedTuple):
    character: int
    name: str
    words: str


class DeathSaves(NamedTuple):
    successes: int
    failures: int


class Vitals(NamedTuple):
    name: str
    # "Hill Dwarf Fighter 3".
    identity: str
    # "Dying", "Dead" and so on; empty for someone on their feet.
    state: str
    in_play: bool
    hp: int
    max_hp: int
    temporary_hp: int
    stress: int
    breaking_point: int
    armour_class: int
    speed: int
    passive_perception: int
    bloodied: bool
    # Only while dying.
    death_saves: DeathSaves | None
    troubles: tuple[str, ...]


class Score(NamedTuple):
    key: str
    name: str
    rolled: int
    score: int
    modifier: int
    save: int
    trained: bool


class SkillRow(NamedTuple):
    key: str
    name: str
    ability: str
    bonus: int
    training: int


class Override(NamedTuple):
    """A number set by hand."""

    key: str
    name: str
    value: int


class Stats(NamedTuple):
    scores: tuple[Score, ...]
    skills: tuple[SkillRow, ...]
    proficiency: int
    initiative: int
    overrides: tuple[Override, ...]


class Pool(NamedTuple):
    """Hit dice of a size, spell slots of a level, or a counter."""

    key: str
    name: str
    left: int
    most: int
    recharge: str = "long"

    @property
    def one_fewer(self) -> int:
        return self.left - 1

    @property
    def one_more(self) -> int:
        return self.left + 1


class Caster(NamedTuple):
    """The numbers of one class's spells."""

    name: str
    attack: int
    dc: int


class Magic(NamedTuple):
    burnout: Gauge
    slots: tuple[Pool, ...]
    casters: tuple[Caster, ...]


class Hurt(NamedTuple):
    """A wound or an injury."""

    key: str
    name: str
    treated: bool
    # For an injury: the DC of medical aid, if that can treat it.
    dc: int | None = None


class Affliction(NamedTuple):
    name: str
    effect: str


class Harm(NamedTuple):
    afflictions: tuple[Affliction, ...]
    wounds: tuple[Hurt, ...]
    injuries: tuple[Hurt, ...]
    exhaustion: int
    exhaustion_effects: tuple[str, ...]


class ArchetypeRow(NamedTuple):
    name: str
    # The class level at which its features arrive, or 0 once they have.
    from_level: int


class Story(NamedTuple):
    archetypes: tuple[ArchetypeRow, ...]
    size: str
    rest_hours: int
    alignment: str
    background: str
    personality: str
    story: str
    notes: str
    proficiencies: tuple[str, ...]


def vitals(numbers: Numbers, sheet: Sheet | None = None, perception: int | None = None) -> Vitals:
    """`numbers` may be those that `sheet` settles to, and its passive Perception already known."""
    sheet = sheet or numbers.sheet
    state = STATES.get(sheet.fate, "" if sheet.hp else "Stable" if sheet.stable else "Dying")
    bloodied = sheet.hp > 0 and numbers.bloodied(sheet.hp)
    flags = (
        ("Breaking Point", sheet.stress >= BREAKING_POINT),
        ("Bloodied", bloodied),
        ("Encumbered", numbers.encumbered),
        (f"Exhaustion {numbers.exhaustion}", numbers.exhaustion),
        ("Open wound", any(not wound.treated for wound in sheet.wounds.values())),
        ("Drained", sheet.burnout == "empty"),
    )
    troubles = [name for name, holds in flags if holds]
    troubles += sorted(sheet.afflictions) + sorted(map(str.capitalize, sheet.conditions))
    return Vitals(
        sheet.name,
        f"{sheet.ancestry} {sheet.calling}",
        state,
        sheet.fate == "alive",
        sheet.hp,
        numbers.max_hp,
        sheet.temporary_hp,
        sheet.stress,
        BREAKING_POINT,
        numbers.armour_class,
        numbers.speed,
        checks.passive_perception(numbers) if perception is None else perception,
        bloodied,
        DeathSaves(sheet.death_successes, sheet.death_failures) if is_dying(sheet) else None,
        () if sheet.fate == "dead" else tuple(troubles),
    )


def stats(numbers: Numbers) -> Stats:
    sheet = numbers.sheet
    scores = (
        Score(
            key,
            name,
            (numbers.scores if sheet.scores_copied else sheet.rolled)[key],
            numbers.scores[key],
            numbers.modifiers[key],
            numbers.save(key),
            numbers.saves_well(key),
        )
        for key, name in ABILITIES.items()
    )
    skills = (
        SkillRow(key, skill.name, skill.ability, numbers.skill(key), numbers.training(key))
        for key, skill in SKILLS.items()
    )
    by_hand = (
        Override(key, OVERRIDES[key][0], value) for key, value in sorted(sheet.overrides.items())
    )
    return Stats(
        tuple(scores), tuple(skills), numbers.proficiency, numbers.initiative, tuple(by_hand)
    )


def carried_attacks(numbers: Numbers) -> tuple[Attack, ...]:
    return tuple(attacks(numbers).values())


def hit_dice(numbers: Numbers) -> tuple[Pool, ...]:
    left = numbers.hit_dice_left
    return tuple(Pool(die, die, left[die], most) for die, most in numbers.hit_dice.items())


def counters(sheet: Sheet) -> tuple[Pool, ...]:
    return tuple(
        Pool(key, each.name, each.most - each.used, each.most, each.recharge)
        for key, each in sorted(sheet.counters.items())
    )


def magic(numbers: Numbers, sheet: Sheet | None = None) -> Magic | None:
    """`numbers` may be those that `sheet` settles to."""
    sheet = sheet or numbers.sheet
    if not numbers.spell_slots:
        return None
    slots = (
        Pool(
            key,
            f"{'Pact' if key == PACT else 'Level'} {numbers.slot_level(key)}",
            max(0, most - sheet.slots_used.get(key, 0)),
            most,
            "short" if key == PACT else "long",
        )
        for key, most in numbers.spell_slots.items()
    )
    burnout = gauge("burnout", sheet.burnout, usage.RESTED)
    casters = (
        Caster(career.facts.name, values["to_hit"], values["dc"])
        for at, career in enumerate(sheet.careers)
        if career.facts.casting_ability and sheet.level_in(at)
        if (values := numbers.casting_values(career.facts.casting_ability))
    )
    return Magic(burnout, tuple(slots), tuple(casters))


def harm(numbers: Numbers) -> Harm:
    wounds, injuries = numbers.sheet.wounds.items(), numbers.sheet.injuries.items()
    return Harm(
        tuple(Affliction(name, effect.text) for name, effect in sorted(numbers.effects.items())),
        tuple(Hurt(key, f"{w.place.capitalize()} wound", w.treated) for key, w in wounds),
        tuple(Hurt(key, each.name, each.treated, dc=each.dc) for key, each in injuries),
        numbers.exhaustion,
        EXHAUSTION[: numbers.exhaustion],
    )


def story(sheet: Sheet) -> Story:
    archetypes = (
        ArchetypeRow(each.name, each.level if sheet.level_in(at) < each.level else 0)
        for at, career in enumerate(sheet.careers)
        if (each := career.archetype)
    )
    return Story(
        tuple(archetypes),
        sheet.race.size,
        sheet.race.rest_hours,
        sheet.alignment,
        sheet.background,
        sheet.personality,
        sheet.story,
        sheet.notes,
        tuple(map(training_name, sheet.proficiencies)),
    )
