"""Everything that is worked out from a sheet. An override replaces a number before any penalty."""

from collections import Counter
from functools import cached_property

from guild.fifth_edition import slots
from guild.fifth_edition.catalogue import ARMOUR, WEAPONS
from guild.fifth_edition.model import Career, Sheet
from guild.fifth_edition.origins import Ability, Archetype, Unarmoured
from guild.fifth_edition.srd import ABILITIES, EFFECTS, SIZE_SLOTS, SKILLS, SPELL_SLOTS, Effect

SCORE_LIMIT = 20
PACT = "pact"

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


def natural_scores(sheet: Sheet) -> dict[Ability, int]:
    """The rolled scores with the race's bonuses and every increase, before any override."""
    gains = Counter(sheet.race.bonuses)
    gains.update(sheet.subrace.bonuses if sheet.subrace else {})
    gains.update([*sheet.favoured, *(each for level in sheet.levels for each in level.increase)])
    return {key: min(SCORE_LIMIT, sheet.rolled[key] + gains[key]) for key in ABILITIES}


class Numbers:
    """Each number is worked out when first read, so make a new one after changing the sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._set = sheet.overrides.get

    @cached_property
    def scores(self) -> dict[Ability, int]:
        return {key: self._set(key, score) for key, score in natural_scores(self.sheet).items()}

    @cached_property
    def modifiers(self) -> dict[Ability, int]:
        return {key: modifier(score) for key, score in self.scores.items()}

    @cached_property
    def proficiency(self) -> int:
        return self._set("proficiency", 2 + (self.sheet.level - 1) // 4)

    @property
    def initiative(self) -> int:
        return self._set("initiative", self.modifiers["dex"])

    def save(self, ability: Ability) -> int:
        trained = ability in self.sheet.careers[0].facts.saves
        return self._set(f"save:{ability}", self.modifiers[ability] + trained * self.proficiency)

    def training(self, skill: str) -> int:
        """0, 1 for proficiency, or 2 for expertise."""
        return self.sheet.skills.get(skill, int(skill in self.sheet.race.skills))

    def skill(self, skill: str, ability: Ability | None = None) -> int:
        """The bonus of a skill with any ability; by default, with its usual one."""
        usual = self.modifiers[SKILLS[skill].ability]
        bonus = self._set(f"skill:{skill}", usual + self.training(skill) * self.proficiency)
        return bonus if ability is None else bonus - usual + self.modifiers[ability]

    @property
    def passive_perception(self) -> int:
        return 10 + self.skill("perception")

    def wields(self, weapon: str) -> bool:
        sheet = self.sheet
        known = {*sheet.race.weapons, *(sheet.subrace.weapons if sheet.subrace else ())}
        known.update(each for career, _ in self._classes for each in career.facts.weapons)
        return weapon in known or WEAPONS[weapon].training in known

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
        total = sum(max(1, level.hp + self.modifiers["con"]) for level in sheet.levels)
        total += sheet.level * (sheet.subrace.hp_per_level if sheet.subrace else 0)
        total += sum(archetype.hp_per_level * level for archetype, level in self.archetypes)
        halvings = (self.exhaustion >= 4) + sum(e.half_hp for e in self.effects.values())
        return max(1, self._set("max_hp", total) >> halvings)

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
        if self.exhaustion >= 5:
            return 0
        halvings = self.encumbered + (self.exhaustion >= 2)
        halvings += sum(effect.half_speed for effect in self.effects.values())
        return self._set("speed", self.sheet.race.speed) >> halvings

    @cached_property
    def armour_class(self) -> int:
        """With the best armour and shield carried. To go without, stow them."""
        dex = self.modifiers["dex"]
        allowed = {"light": dex, "medium": min(dex, 2), "heavy": 0}
        suits, shield = [], 0
        for item in self.sheet.items.values():
            if item.place == "carried" and (armour := ARMOUR.get(item.base)):
                if armour.weight == "shield":
                    shield = max(shield, armour.protection + item.bonus)
                else:
                    suits.append(armour.protection + item.bonus + allowed[armour.weight])
        ways = [career.facts.unarmoured for career, _ in self._classes]
        ways += [archetype.unarmoured for archetype, _ in self.archetypes]
        bare = [
            way.base
            + dex
            + (self.modifiers[way.ability] if way.ability else 0)
            + shield * way.shield
            for way in (Unarmoured(), *ways)
            if way
        ]
        best = max(*bare, *(suit + shield for suit in suits), 0)
        return self._set("armour", best) + sum(effect.armour for effect in self.effects.values())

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

    @property
    def casting_ability(self) -> Ability | None:
        """The better one, for a character with two casting classes."""
        known = [c.facts.casting_ability for c, _ in self._classes if c.facts.casting_ability]
        return max(known, key=self.modifiers.__getitem__, default=None)

    @property
    def spell_attack(self) -> int:
        ability = self.casting_ability
        return self.proficiency + (self.modifiers[ability] if ability else 0)

    @property
    def spell_dc(self) -> int:
        return 8 + self.spell_attack
