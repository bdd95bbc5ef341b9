"""Everything that is worked out from a sheet. An override replaces a number before any penalty."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from weakref import WeakValueDictionary

from guild.fifth_edition import effects, equipment, features, slots
from guild.fifth_edition.catalogue import ARMOUR, WEAPONS
from guild.fifth_edition.model import Career, Sheet
from guild.fifth_edition.modifiers import Found, Modifiers, Prowess, Source
from guild.fifth_edition.origins import Ability, Archetype
from guild.fifth_edition.settled import comparable, settles_as
from guild.fifth_edition.srd import ABILITIES, EFFECTS, SIZE_SLOTS, SKILLS, SPELL_SLOTS, Effect
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.entries import Monster
from guild.fifth_edition.vocabulary.formulas import Values
from guild.fifth_edition.vocabulary.words import mentioned

SCORE_LIMIT = 20
PACT = "pact"
PHYSICAL: tuple[Ability, ...] = ("str", "dex", "con")

# What can be set by hand: its name, and the least and the most that it may be.
OVERRIDES: dict[str, tuple[str, int, int]] = {
    "armour": ("Armour class", 0, 40),
    "max_hp": ("Maximum hit points", 1, 999),
    "speed": ("Speed", 0, 200),
    "initiative": ("Initiative", -20, 30),
    "proficiency": ("Proficiency bonus", 0, 12),
    "capacity": ("Inventory slots", 0, 99),
    "attack": ("Extra attack bonus", -20, 20),
    "damage": ("Extra damage", -20, 20),
    **{key: (name, 1, 30) for key, name in ABILITIES.items()},
    **{f"save:{key}": (f"{name} save", -20, 30) for key, name in ABILITIES.items()},
    **{f"skill:{key}": (skill.name, -20, 30) for key, skill in SKILLS.items()},
    **{f"slots:{level}": (f"Level {level} spell slots", 0, 9) for level in range(1, 10)},
    f"slots:{PACT}": ("Pact slots", 0, 9),
}


def modifier(score: int) -> int:
    return (score - 10) // 2


def score_gains(sheet: Sheet) -> Counter[Ability]:
    """The race's bonuses, and every increase."""
    gains = Counter(sheet.race.bonuses)
    gains.update(sheet.subrace.bonuses if sheet.subrace else {})
    gains.update([*sheet.favoured, *(each for level in sheet.levels for each in level.increase)])
    return gains


def natural_scores(sheet: Sheet) -> dict[Ability, int]:
    """The rolled scores with their gains, before any override."""
    gains = score_gains(sheet)
    return {key: min(SCORE_LIMIT, sheet.rolled[key] + gains[key]) for key in ABILITIES}


def conditions_of(sheet: Sheet, running: list[effects.Running]) -> frozenset[str]:
    return effects.conditions([*sheet.conditions, *["unconscious"] * (sheet.hp == 0)], running)


# Flyweights, by their sheets' labels. Each lasts for as long as a table's screens hold it.
_SHARED: WeakValueDictionary[tuple[object, ...], "Numbers"] = WeakValueDictionary()


def label(sheet: Sheet) -> tuple[object, ...]:
    """What nearly always tells one character from another, at any table."""
    return (sheet.name, *sheet.rolled.values())


class Numbers:
    """Each number is worked out when first read, so make a new one after changing the sheet."""

    # Of shared numbers: what they follow from, and whether each kind of moment sets off an option.
    basis: dict[str, object]
    triggers: dict[str, bool]
    # The last sheet of a snapshot that is known to settle to the same.
    matched: Sheet | None = None

    def __init__(self, sheet: Sheet) -> None:
        # The shared numbers of a sheet that settles to the same, whose work these start from.
        self.shared: Numbers | None = None
        if (known := _SHARED.get(label(sheet))) and known.serve(sheet):
            vars(self).update(vars(known))
            # These point into their own sheet, and the resolver writes through them.
            vars(self).pop("running", None)
            self.shared = known
        self.sheet = sheet
        self._set = sheet.overrides.get

    def serve(self, sheet: Sheet) -> bool:
        """Whether a sheet settles to the same. A roll asks it of every ally, so it is memoised."""
        original = settles_as(sheet)
        if original is not None and original is self.matched:
            return True
        same = comparable(sheet) == self.basis
        if same and original is not None:
            self.matched = original
        return same

    def share(self) -> "Numbers":
        """Offer these to every sheet that settles to this one, which must never change."""
        self.basis, self.triggers = comparable(self.sheet), {}
        _SHARED[label(self.sheet)] = self
        return self

    @cached_property
    def features(self) -> tuple[features.Held, ...]:
        return features.held(self.sheet)

    @cached_property
    def running(self) -> list[effects.Running]:
        return effects.running(self.sheet.lasting)

    @cached_property
    def conditions(self) -> frozenset[str]:
        return conditions_of(self.sheet, self.running)

    @cached_property
    def beast(self) -> Monster | None:
        """The one whose shape they are in. Their gear is then part of it."""
        shaped = effects.beast(self.sheet.lasting)
        return shaped[1] if shaped else None

    @cached_property
    def _natural(self) -> dict[Ability, int]:
        return natural_scores(self.sheet)

    @cached_property
    def outfit(self) -> equipment.Outfit:
        if self.beast:
            return equipment.Outfit()
        mods = {key: modifier(self._set(key, score)) for key, score in self._natural.items()}
        return equipment.outfit(self.sheet, mods["dex"], self._unarmoured(mods, shield=False))

    @cached_property
    def _own_rules(self) -> Modifiers:
        """Those that can be read before the scores are known, which they may change."""
        held = (
            Source(each.feature.name, each.feature.modifiers, {"level": each.level}, each.ability)
            for each in self.features
            if each.feature.modifiers
        )
        magic = () if self.beast else equipment.magic_sources(self.sheet, self.outfit)
        sources = (*held, *magic, *effects.sources(self.running, self.conditions))
        words = equipment.words(self.sheet, self.outfit) | effects.words(
            self.running, self.conditions
        )
        return Modifiers(sources, words, Prowess(dict.fromkeys(ABILITIES, 0), 0, self.sheet.level))

    @cached_property
    def rules(self) -> Modifiers:
        """Every modifier on them."""
        own, beast = self._own_rules, self.beast
        more = [*equipment.burdens(self.sheet, self.outfit, self._trained, self.scores["str"])]
        more += [Source(trait.name, trait.modifiers) for trait in beast.traits] if beast else []
        sources = (*own.sources, *more, *self._edges())
        return Modifiers(sources, own.words, self._prowess)

    def _edges(self) -> Iterator[Source]:
        """What afflictions and numbers set by hand add to attacks and damage."""
        adds = [("Set by hand", "attack", self._set("attack", 0))]
        adds += [("Set by hand", "damage weapon", self._set("damage", 0))]
        for name, effect in self.effects.items():
            adds += [(name, "attack", effect.attack), (name, "damage", effect.damage)]
        for name, when, add in adds:
            if add:
                yield Source(name, [Modifier.model_construct(when=when, add=str(add))])

    @cached_property
    def _prowess(self) -> Prowess:
        return Prowess(self.modifiers, self.proficiency, self.sheet.level)

    def values(self, own: Values, ability: Ability | None) -> dict[str, int]:
        return self._prowess.values(own, ability)

    @cached_property
    def _own_scores(self) -> dict[Ability, int]:
        scores = {}
        for key, score in self._natural.items():
            found = self._own_rules.about("score", {key})
            for each in found:
                raised = min(score + each.add.plus, max(score, each.modifier.most or 30))
                score = max(1, raised)
            scores[key] = self._set(key, max(score, found.least))
        return scores

    @cached_property
    def scores(self) -> dict[Ability, int]:
        body = dict(zip(PHYSICAL, self.beast.scores, strict=False)) if self.beast else {}
        return self._own_scores | body

    @cached_property
    def modifiers(self) -> dict[Ability, int]:
        return {key: modifier(score) for key, score in self.scores.items()}

    @cached_property
    def proficiency(self) -> int:
        more = self._own_rules.about("proficiency").flat
        return self._set("proficiency", 2 + (self.sheet.level - 1) // 4 + more)

    def _with(self, key: str, bare: int, found: Found) -> int:
        """A number set by hand stands for all but what passing effects add."""
        return self._set(key, bare + found.lifelong) - found.lifelong + found.flat

    @property
    def initiative(self) -> int:
        found = self.rules.about("check", {"dex", "initiative"})
        return self._with("initiative", self.modifiers["dex"], found)

    def saves_well(self, ability: Ability) -> bool:
        return ability in self.sheet.careers[0].facts.saves

    def save(self, ability: Ability) -> int:
        trained = self.saves_well(ability)
        found = self.rules.about("save", {ability, *["proficient"] * trained})
        bare = self.modifiers[ability] + trained * self.proficiency
        return self._with(f"save:{ability}", bare, found)

    @cached_property
    def _taught(self) -> dict[str, int]:
        return features.skills(self.sheet, self.features)

    def training(self, skill: str) -> int:
        """0, 1 for proficiency, or 2 for expertise."""
        own = self.sheet.skills.get(skill, int(skill in self.sheet.race.skills))
        return max(own, self._taught.get(skill, 0))

    def skill(self, skill: str, ability: Ability | None = None) -> int:
        """The bonus of a skill with any ability; by default, with its usual one."""
        usual, training = SKILLS[skill].ability, self.training(skill)
        found = self.rules.about("check", {skill, ability or usual, *["proficient"] * training})
        bare = self.modifiers[usual] + training * self.proficiency
        bare = max(bare, self.beast.skills.get(skill, bare)) if self.beast else bare
        swapped = self.modifiers[ability or usual] - self.modifiers[usual]
        return self._with(f"skill:{skill}", bare, found) + swapped

    @cached_property
    def _trained(self) -> set[str]:
        known = equipment.training(self.sheet)
        for source in self._own_rules.sources:
            for each in source.modifiers:
                if each.does == "grant":
                    known.update(word.removesuffix("-armour") for word in mentioned(each.when))
        return known

    def wields(self, weapon: str) -> bool:
        return weapon in self._trained or WEAPONS[weapon].training in self._trained

    def wears(self, armour: str) -> bool:
        return armour in self._trained or ARMOUR[armour].weight in self._trained

    @cached_property
    def _classes(self) -> list[tuple[Career, int]]:
        levels = Counter(level.career for level in self.sheet.levels)
        return [(self.sheet.careers[at], count) for at, count in sorted(levels.items())]

    @cached_property
    def archetypes(self) -> list[tuple[Archetype, int]]:
        """The archetypes whose features have arrived, each with its class level."""
        return [
            (career.archetype, level)
            for career, level in self._classes
            if career.archetype and level >= career.archetype.level
        ]

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """By the name of the affliction."""
        held = self.sheet.afflictions.items()
        return {name: EFFECTS.get(key, EFFECTS["none"]) for name, key in held}

    @cached_property
    def exhaustion(self) -> int:
        sheet = self.sheet
        untreated = sum(not wound.treated for wound in sheet.wounds.values())
        untreated += sum(not injury.treated for injury in sheet.injuries.values())
        return min(6, sheet.fatigue + untreated + sum(e.exhaustion for e in self.effects.values()))

    @cached_property
    def max_hp(self) -> int:
        sheet = self.sheet
        constitution = modifier(self._own_scores["con"])
        total = sum(max(1, level.hp + constitution) for level in sheet.levels)
        total += sheet.level * (sheet.subrace.hp_per_level if sheet.subrace else 0)
        total += sum(archetype.hp_per_level * level for archetype, level in self.archetypes)
        halvings = (self.exhaustion >= 4) + sum(e.half_hp for e in self.effects.values())
        total = self._with("max_hp", total, self.rules.about("max-hp"))
        return max(1, (total >> halvings) - sheet.drained)

    def bloodied(self, hp: int) -> bool:
        return hp * 2 <= self.max_hp

    @cached_property
    def hit_dice(self) -> dict[str, int]:
        """How many there are of each size, such as "d8", spent or not."""
        pool: Counter[str] = Counter()
        for career, level in self._classes:
            pool[f"d{career.facts.hit_die}"] += level
        return dict(pool)

    @property
    def hit_dice_left(self) -> dict[str, int]:
        used = self.sheet.hit_dice_used
        return {die: count - used.get(die, 0) for die, count in self.hit_dice.items()}

    @cached_property
    def capacity(self) -> int:
        natural = SIZE_SLOTS[self.sheet.race.size] + self.modifiers["str"] + self.sheet.extra_slots
        return self._set("capacity", natural)

    @cached_property
    def load(self) -> slots.Load:
        return slots.carried(self.sheet)

    @cached_property
    def encumbered(self) -> bool:
        return self.load.total > self.capacity

    @cached_property
    def speed(self) -> int:
        found = self.rules.about("speed")
        if self.exhaustion >= 5 or found.doing("block"):
            return 0
        halvings = self.encumbered + (self.exhaustion >= 2) + len(found.doing("halve"))
        halvings += sum(effect.half_speed for effect in self.effects.values())
        own = self.sheet.subrace.speed if self.sheet.subrace else None
        base = self.sheet.race.speed if own is None else own
        speed = max(found.least, self._with("speed", base, found))
        return speed << len(found.doing("double")) >> halvings

    def _unarmoured(self, mods: dict[Ability, int], *, shield: bool) -> int:
        # A second class's Unarmored Defense is not gained by somebody who has one.
        ways = [career.facts.unarmoured for career, _ in self._classes if career.facts.unarmoured][
            :1
        ]
        ways += [each.unarmoured for each, _ in self.archetypes if each.unarmoured]
        usable = (way for way in ways if way.shield or not shield)
        bases = (way.base + (mods[way.ability] if way.ability else 0) for way in usable)
        return max([10, *bases]) + mods["dex"]

    @cached_property
    def armour_class(self) -> int:
        items, used, dex = self.sheet.items, self.outfit, self.modifiers["dex"]
        if used.suit:
            base = equipment.protection(items[used.suit], dex)
        else:
            base = self._unarmoured(self.modifiers, shield=bool(used.shield))
        base = max(base, self.rules.about("base-ac").least, self.beast.ac if self.beast else 0)
        base += equipment.protection(items[used.shield], dex) if used.shield else 0
        found = self.rules.about("ac")
        afflicted = sum(effect.armour for effect in self.effects.values())
        return max(found.least, self._with("armour", base, found) + afflicted)

    @cached_property
    def spell_slots(self) -> dict[str, int]:
        """How many there are, spent or not, by spell level and then "pact"."""
        full = [level for career, level in self._classes if career.facts.casting == "full"]
        half = [n for career, n in self._classes if career.facts.casting == "half" and n > 1]
        row: tuple[int, ...] = ()
        if len(half) == 1 and not full:
            row = SPELL_SLOTS.half[half[0] - 1]
        elif full or half:
            row = SPELL_SLOTS.full[sum(full) + sum(half) // 2 - 1]
        natural = {str(level): count for level, count in enumerate(row, 1)} | {PACT: self._pact[0]}
        counts = (
            (key, self._set(f"slots:{key}", natural.get(key, 0))) for key in (*"123456789", PACT)
        )
        return {key: count for key, count in counts if count}

    @cached_property
    def _pact(self) -> tuple[int, int]:
        level = sum(level for career, level in self._classes if career.facts.casting == "pact")
        return SPELL_SLOTS.pact[level - 1] if level else (0, 1)

    def slot_level(self, slot: str) -> int:
        return self._pact[1] if slot == PACT else int(slot)

    def casting_values(self, ability: Ability) -> dict[str, int]:
        """For a spell's formulas. Each class casts with its own ability."""
        values = self.values({}, ability)
        return values | {"dc": values["dc"] + self.rules.about("dc", {"spell"}).flat}
