"""A sheet as screens show it, in parts small enough to redraw alone."""

from typing import NamedTuple

from guild.fifth_edition import usage
from guild.fifth_edition.attacks import SPELL, UNARMED, Attack, attacks
from guild.fifth_edition.health import BREAKING_POINT, is_dying
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import OVERRIDES, PACT, Numbers
from guild.fifth_edition.srd import ABILITIES, EXHAUSTION, SKILLS
from guild.sheet.screens.pack import Gauge, PackView, gauge, pack_view

STATES = {"dead": "Dead", "broken": "Breakdown", "retired": "Retired"}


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
    # Successes and failures, while dying.
    death_saves: tuple[int, int] | None
    troubles: tuple[str, ...]


class Score(NamedTuple):
    key: str
    name: str
    rolled: int
    score: int
    modifier: int
    save: int
    trained: bool


class SkillLine(NamedTuple):
    key: str
    name: str
    ability: str
    bonus: int
    training: int


class Stats(NamedTuple):
    scores: tuple[Score, ...]
    skills: tuple[SkillLine, ...]
    proficiency: int
    initiative: int
    # Each override's key, name and value.
    overrides: tuple[tuple[str, str, int], ...]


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


class Magic(NamedTuple):
    burnout: Gauge
    slots: tuple[Pool, ...]
    attack: int
    dc: int


class Hurt(NamedTuple):
    """A wound or an injury."""

    key: str
    name: str
    treated: bool
    roll_due: bool = False
    dc: int | None = None


class Harm(NamedTuple):
    # Each one's name and effect.
    afflictions: tuple[tuple[str, str], ...]
    wounds: tuple[Hurt, ...]
    injuries: tuple[Hurt, ...]
    exhaustion: int
    exhaustion_effects: tuple[str, ...]


class Story(NamedTuple):
    # Each archetype's name, and the class level it is waiting for, if any.
    archetypes: tuple[tuple[str, int], ...]
    size: str
    rest_hours: int
    alignment: str
    background: str
    personality: str
    story: str
    notes: str


class SheetView(NamedTuple):
    vitals: Vitals
    stats: Stats
    attacks: tuple[Attack, ...]
    magic: Magic | None
    hit_dice: tuple[Pool, ...]
    counters: tuple[Pool, ...]
    harm: Harm
    pack: PackView
    story: Story


def sheet_view(
    numbers: Numbers, known_stats: Stats | None = None, known_pack: PackView | None = None
) -> SheetView:
    """The two slowest parts may be given, by a caller who knows that they have not changed."""
    sheet = numbers.sheet
    at_hand = {SPELL, UNARMED, *numbers.load.items}
    return SheetView(
        vitals(numbers),
        known_stats or stats(numbers),
        tuple(attack for key, attack in attacks(numbers).items() if key in at_hand),
        magic(numbers),
        tuple(
            Pool(die, die, left, numbers.hit_dice[die])
            for die, left in numbers.hit_dice_left.items()
        ),
        tuple(
            Pool(key, each.name, each.most - each.used, each.most, each.recharge)
            for key, each in sorted(sheet.counters.items())
        ),
        harm(numbers),
        known_pack or pack_view(numbers),
        story(sheet),
    )


def vitals(numbers: Numbers, sheet: Sheet | None = None) -> Vitals:
    """A `sheet` that differs only in hit points and stress can reuse the same numbers."""
    sheet = sheet or numbers.sheet
    state = STATES.get(sheet.fate, "" if sheet.hp else "Stable" if sheet.stable else "Dying")
    flags = (
        ("Breaking Point", sheet.stress >= BREAKING_POINT),
        ("Bloodied", sheet.hp and numbers.bloodied(sheet.hp)),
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
        numbers.passive_perception,
        (sheet.death_successes, sheet.death_failures) if is_dying(sheet) else None,
        () if sheet.fate == "dead" else tuple(troubles),
    )


def stats(numbers: Numbers) -> Stats:
    sheet = numbers.sheet
    scores = (
        Score(
            key,
            name,
            sheet.rolled[key],
            numbers.scores[key],
            numbers.modifiers[key],
            numbers.save(key),
            key in sheet.careers[0].facts.saves,
        )
        for key, name in ABILITIES.items()
    )
    skills = (
        SkillLine(key, skill.name, skill.ability, numbers.skill(key), numbers.training(key))
        for key, skill in SKILLS.items()
    )
    by_hand = ((key, OVERRIDES[key][0], value) for key, value in sorted(sheet.overrides.items()))
    return Stats(
        tuple(scores), tuple(skills), numbers.proficiency, numbers.initiative, tuple(by_hand)
    )


def magic(numbers: Numbers) -> Magic | None:
    if not numbers.spell_slots:
        return None
    slots = (
        Pool(
            key,
            f"{'Pact' if key == PACT else 'Level'} {numbers.slot_level(key)}",
            max(0, most - numbers.sheet.slots_used.get(key, 0)),
            most,
            "short" if key == PACT else "long",
        )
        for key, most in numbers.spell_slots.items()
    )
    burnout = gauge("burnout", numbers.sheet.burnout, usage.RESTED)
    return Magic(burnout, tuple(slots), numbers.spell_attack, numbers.spell_dc)


def harm(numbers: Numbers) -> Harm:
    wounds, injuries = numbers.sheet.wounds.items(), numbers.sheet.injuries.items()
    return Harm(
        tuple((name, effect.text) for name, effect in sorted(numbers.effects.items())),
        tuple(
            Hurt(key, f"{w.place.capitalize()} wound", w.treated, w.roll_due) for key, w in wounds
        ),
        tuple(Hurt(key, each.name, each.treated, dc=each.dc) for key, each in injuries),
        numbers.exhaustion,
        EXHAUSTION[: numbers.exhaustion],
    )


def story(sheet: Sheet) -> Story:
    archetypes = (
        (each.name, each.level if sheet.level_in(at) < each.level else 0)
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
    )
