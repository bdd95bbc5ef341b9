"""The facts that the Guild borrows from SRD 5.1 and Darker Dungeons, loaded from `content`."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from games.engine.audience import Public
from games.engine.commands import StrictModel
from games.engine.content import Content, load
from guild.fifth_edition.origins import Ability, Archetype, CharacterClass, Race, Size, Subrace
from guild.fifth_edition.usage import Die

FOLDER = Path(__file__).parent / "content"

Tier = Literal["minor", "moderate", "major", "monstrous"]


class Skill(Content):
    name: str
    ability: Ability


class _Basics(Content):
    abilities: dict[Ability, str]
    skills: dict[str, Skill]
    conditions: tuple[str, ...]
    alignments: tuple[str, ...]
    exhaustion: tuple[str, ...]
    slots: dict[Size, int]


class RaceEntry(Content):
    facts: Race
    subraces: tuple[Subrace, ...] = ()


class ClassEntry(Content):
    facts: CharacterClass
    archetypes: tuple[Archetype, ...] = ()


class _Races(Content):
    races: tuple[RaceEntry, ...]


class _Classes(Content):
    classes: tuple[ClassEntry, ...]


class _SpellSlots(Content):
    full: tuple[tuple[int, ...], ...]
    half: tuple[tuple[int, ...], ...]
    pact: tuple[tuple[int, int], ...]


class FlaskSize(Content):
    die: Die
    slots: int


class Liquid(Content):
    grade: int
    heals: tuple[int, int] | None = None
    tonic: bool = False


class _Flasks(Content):
    sizes: dict[Size, FlaskSize]
    liquids: dict[str, Liquid]


class StressTier(Content):
    gain: str
    relief: str
    fixed: int
    rolled: tuple[int, int] | None = None


class Effect(Content):
    text: str
    hinders: str = ""
    helps: str = ""
    exhaustion: int = 0
    half_speed: bool = False
    half_hp: bool = False
    damage: int = 0
    attack: int = 0
    armour: int = 0


class AfflictionRow(StrictModel):
    name: Public[str]
    faces: Public[int] = Field(default=1, ge=1, le=100)
    # A key of `EFFECTS`.
    effect: Public[str] = "none"


class InjuryRow(StrictModel):
    name: Public[str]
    dc: Public[int | None] = Field(default=None, ge=1, le=30)


class HarmTables(StrictModel):
    """The two tables that a guild may edit."""

    afflictions: Public[tuple[AfflictionRow, ...]] = Field(min_length=1, max_length=100)
    injuries: Public[tuple[InjuryRow, ...]] = Field(min_length=1, max_length=100)


class _Harm(Content):
    wound_places: tuple[str, ...]
    tiers: dict[Tier, StressTier]
    effects: dict[str, Effect]
    tables: HarmTables


_basics = load(FOLDER / "basics.toml", _Basics)
ABILITIES, SKILLS, SIZE_SLOTS = _basics.abilities, _basics.skills, _basics.slots
CONDITIONS, ALIGNMENTS, EXHAUSTION = _basics.conditions, _basics.alignments, _basics.exhaustion

RACES = {each.facts.name: each for each in load(FOLDER / "races.toml", _Races).races}
CLASSES = {each.facts.name: each for each in load(FOLDER / "classes.toml", _Classes).classes}
SPELL_SLOTS = load(FOLDER / "spell_slots.toml", _SpellSlots)

_flasks = load(FOLDER / "flasks.toml", _Flasks)
FLASKS, LIQUIDS = _flasks.sizes, _flasks.liquids

_harm = load(FOLDER / "harm.toml", _Harm)
WOUND_PLACES, TIERS, EFFECTS = _harm.wound_places, _harm.tiers, _harm.effects
HARM_TABLES = _harm.tables
