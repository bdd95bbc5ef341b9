"""The kinds of entry in the library: spells, monsters, features, magic items and rules words."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from games.engine.content import Content
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.origins import Ability, Size
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary.actions import (
    Action,
    Keys,
    Label,
    Modifiers,
    Note,
    Recharge,
    Text,
    Time,
)
from guild.fifth_edition.vocabulary.durations import Duration
from guild.fifth_edition.vocabulary.formulas import Formula, Whole
from guild.fifth_edition.vocabulary.words import (
    Condition,
    CreatureType,
    DamageType,
    Pattern,
    School,
    subjects,
)

Bonus = Annotated[int, Field(ge=-10, le=30)]
Score = Annotated[int, Field(ge=1, le=30)]
Level = Annotated[int, Field(ge=1, le=20)]
ManyKeys = Annotated[tuple[Label, ...], Field(max_length=80)]
Rarity = Literal["common", "uncommon", "rare", "very rare", "legendary", "artifact"]
ItemKind = Literal[
    "weapon", "ammunition", "armour", "potion", "scroll", "ring", "rod", "staff", "wand", "wondrous"
]
# The actions that a character's `sequence` can name besides their entry's own.
STRIKES = ("unarmed", "weapon")


class Entry(Content):
    name: Annotated[Label, StringConstraints(min_length=1)]
    text: Text = ""
    # These apply for as long as it is held.
    modifiers: Modifiers = ()
    actions: Annotated[tuple[Action, ...], Field(max_length=30)] = ()
    # Uses that its actions share.
    uses: Whole = ""
    recharge: Recharge = "long"

    @cached_property
    def action(self) -> dict[str, Action]:
        return {each.key: each for each in self.actions}

    @cached_property
    def triggers(self) -> frozenset[str]:
        """The subjects of its actions' triggers."""
        return frozenset(subject for each in self.actions for subject in subjects(each.trigger))

    @cached_property
    def casts_spells(self) -> bool:
        return any(each.spell for each in self.actions)

    @property
    def resolved(self) -> bool:
        return bool(self.modifiers) or any(each.resolved for each in self.actions)

    def references(self) -> Iterator[str]:
        """The keys of the other entries that it needs."""
        for action in self.actions:
            keys = (action.spell, action.spends, *(k for s in action.steps for k in s.restores))
            yield from (key for key in keys if ":" in key)

    @model_validator(mode="after")
    def _actions_fit_together(self) -> Self:
        if len(self.action) < len(self.actions):
            raise ValueError("Two of its actions have the same name.")
        for action in self.actions:
            effects = [step.effect for step in action.steps if step.effect]
            named = [key for key in action.sequence if key not in STRIKES or key in self.action]
            named += [key for effect in effects for key in effect.grants]
            named += [action.spends] if action.spends and ":" not in action.spends else []
            if missing := [key for key in named if key not in self.action]:
                raise ValueError(f"It has no action with the key “{missing[0]}”.")
            if any(key in self.action and self.action[key].sequence for key in action.sequence):
                raise ValueError("A sequence cannot hold another.")
            skills = [key for step in action.steps for key in step.contest]
            skills += [key for effect in effects for key in effect.escape]
            if unknown := [key for key in skills if key not in SKILLS and key not in ABILITIES]:
                raise ValueError(f"“{unknown[0]}” is not a skill or an ability.")
        return self


class Spell(Entry):
    level: int = Field(ge=0, le=9)
    school: School
    # The names of the classes that have it on their lists.
    classes: Keys = ()
    time: Time = "action"
    # A long casting time, or what a reaction answers.
    takes: Note = ""
    range: Label = "Self"
    components: Label = ""
    material: Note = ""
    lasts: Duration = "instant"
    # How long it lasts from a higher slot, and the slot from which it needs no concentration.
    longer: dict[Annotated[int, Field(ge=1, le=9)], Duration] = Field(default_factory=dict)
    concentration: bool = False
    unheld_from: int | None = Field(default=None, ge=1, le=9)
    ritual: bool = False
    # What a higher slot adds.
    higher: Note = ""

    def lasts_at(self, slot: int) -> str:
        reached = [level for level in self.longer if level <= slot]
        return self.longer[max(reached)] if reached else self.lasts

    def held_at(self, slot: int) -> bool:
        return self.concentration and (self.unheld_from is None or slot < self.unheld_from)


class Trait(Content):
    """A monster's. One that acts is an action."""

    name: Label
    text: Text
    modifiers: Modifiers = ()


class Casting(Content):
    ability: Ability
    dc: Score
    to_hit: Bonus | None = None
    # Its level as a caster, for cantrips.
    level: Level = 1
    slots: Annotated[tuple[Annotated[int, Field(ge=0, le=9)], ...], Field(max_length=9)] = ()
    spells: ManyKeys = ()
    at_will: ManyKeys = ()
    # How often each can be cast in a day.
    daily: dict[Label, Annotated[int, Field(ge=1, le=9)]] = Field(default_factory=dict)


class Monster(Entry):
    size: Size = "Medium"
    type: CreatureType = "humanoid"
    # "goblinoid", "swarm": as it is shown.
    kind: Label = ""
    alignment: Label = ""
    ac: int = Field(ge=1, le=40)
    armour: Label = ""
    hp: int = Field(ge=1, le=9999)
    hit_dice: Formula = ""
    speed: Note = "30 ft"
    # From Strength to Charisma.
    scores: tuple[Score, Score, Score, Score, Score, Score] = (10, 10, 10, 10, 10, 10)
    # Whole bonuses, for those that are more than the ability's modifier.
    saves: dict[Ability, Bonus] = Field(default_factory=dict)
    skills: dict[Label, Bonus] = Field(default_factory=dict)
    resistant: tuple[DamageType, ...] = ()
    immune: tuple[DamageType | Condition | Literal["exhaustion"], ...] = ()
    vulnerable: tuple[DamageType, ...] = ()
    senses: Note = ""
    languages: Note = ""
    cr: float = Field(ge=0, le=30)
    # More words that are true of it, such as "shapechanger" or "target-armoured".
    words: Pattern = ""
    traits: Annotated[tuple[Trait, ...], Field(max_length=20)] = ()
    # Legendary actions in a round.
    legendary: int = Field(default=0, ge=0, le=9)
    casting: Casting | None = None

    @cached_property
    def weakens_when_halved(self) -> bool:
        """Whether a formula asks about its hit points, as a swarm's bite does."""
        return "halved" in self.model_dump_json()

    @property
    def is_beast(self) -> bool:
        """A single one, whose shape can be taken."""
        return self.type == "beast" and "swarm" not in self.words.split()

    @property
    def proficiency(self) -> int:
        return 2 + max(0, int(self.cr) - 1) // 4

    def references(self) -> Iterator[str]:
        yield from super().references()
        if self.casting:
            yield from (*self.casting.spells, *self.casting.at_will, *self.casting.daily)

    @model_validator(mode="after")
    def _has_real_skills(self) -> Self:
        if unknown := [key for key in self.skills if key not in SKILLS]:
            raise ValueError(f"“{unknown[0]}” is not a skill.")
        return self


class Choice(Content):
    """What a feature lets its owner pick."""

    # "options" are the features of `group`. "skills" become proficient, and "expertise" doubles
    # a proficiency. "spells" are learnt.
    of: Literal["options", "skills", "expertise", "spells"] = "options"
    count: Whole = "1"
    group: Label = ""
    # Limits the pick to these keys. Spells are limited by `classes` and `spell_level` instead.
    among: ManyKeys = ()
    classes: Keys = ()
    # The highest; or, with `exact`, the only one.
    spell_level: Whole = "0"
    exact: bool = False
    # Sensible picks, best first.
    default: ManyKeys = ()


class Feature(Entry):
    # The name of a class, archetype, race or subrace ("Hill Dwarf"); "Feat"; or "Everyone".
    owner: Label = ""
    # The level in its class at which it arrives; for a race's, the character's.
    level: Level = 1
    # It is had only when a `Choice` of this group picks it, with the features that it `requires`.
    group: Label = ""
    requires: Keys = ()
    choice: Choice | None = None
    # For `mod`, `dc` and `to_hit`. By default, the class's casting ability.
    ability: Ability | None = None
    # By level: spells that are always prepared; and those that join the class's list.
    spells: dict[Level, Keys] = Field(default_factory=dict)
    listed: ManyKeys = ()
    skills: Keys = ()
    # The sheet's own arithmetic applies it, as it does a casting class's slots.
    built_in: bool = False

    @property
    def resolved(self) -> bool:
        gives = self.choice or self.spells or self.listed or self.skills
        return super().resolved or self.built_in or bool(gives)

    def references(self) -> Iterator[str]:
        yield from super().references()
        yield from (key for keys in self.spells.values() for key in keys)
        picks = (*self.choice.among, *self.choice.default) if self.choice else ()
        yield from (key for key in (*self.listed, *self.requires, *picks) if ":" in key)


class MagicItem(Entry):
    """Its modifiers apply while it is worn or wielded, and attuned if it has to be."""

    kind: ItemKind = "wondrous"
    rarity: Rarity = "uncommon"
    attunement: bool = False
    # Who can attune to it, if not everyone.
    attuned_by: Label = ""
    # Gold. By default it follows from the rarity.
    worth: int | None = Field(default=None, ge=0, le=1_000_000)
    slots: float = Field(default=1, ge=0, le=9)
    # The ordinary weapons, armour or ammunition that it can be, by key. The first is the default.
    bases: ManyKeys = ()
    # Its plus, as a weapon or armour.
    bonus: int = Field(default=0, ge=-3, le=3)
    # As armour, it hinders no Stealth and needs no Strength.
    light: bool = False
    # One is gone with each use.
    consumed: bool = False
    # The charges that come back when it recharges. By default, all.
    regains: Formula = ""
    # The key of the item that this is one sort of. Such a parent is never handed out itself.
    sort_of: Label = ""
    # What else people call it.
    aliases: Keys = ()

    def references(self) -> Iterator[str]:
        yield from super().references()
        yield from [self.sort_of] if self.sort_of else []

    @model_validator(mode="after")
    def _has_real_bases(self) -> Self:
        if unknown := [key for key in self.bases if key not in GOODS]:
            raise ValueError(f"“{unknown[0]}” is not in the equipment list.")
        return self


class Rule(Entry):
    """A rules word, or a condition."""

    # The conditions that come with this one.
    includes: tuple[Condition, ...] = ()
    aliases: Keys = ()
