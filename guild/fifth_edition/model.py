"""The sheet as it is stored. Whatever can be worked out from it is in `numbers`."""

from typing import Literal

from pydantic import Field

from games.engine.commands import StrictModel
from guild.fifth_edition.origins import Ability, Archetype, CharacterClass, Race, Subrace
from guild.fifth_edition.usage import Die

Place = Literal["carried", "stowed", "home"]
# "broken" is a breakdown: out of play, as if retired.
Fate = Literal["alive", "dead", "broken", "retired"]
Rest = Literal["short", "long"]

FIFTHS = 5


class Supply(StrictModel):
    """The usage die of a flask or a stack of ammunition."""

    kind: Literal["ammunition", "flask"]
    die: Die
    full: Die
    liquid: str = ""


class Item(StrictModel):
    name: str
    # Its key in the catalogue, which holds the facts of weapons and armour. Or else empty.
    base: str = ""
    count: int = 1
    # The size of one, or of one bundle, in fifths of a slot.
    fifths: int = FIFTHS
    place: Place = "carried"
    # What it is stowed in.
    container: str = ""
    # A magic weapon's or armour's plus.
    bonus: int = 0
    # Gold for each. Anything with a worth is a valuable, and so Guild property.
    worth: int | None = None
    supply: Supply | None = None


class Career(StrictModel):
    """One of a character's classes."""

    facts: CharacterClass
    archetype: Archetype | None = None


class Level(StrictModel):
    # Which of the careers it went to.
    career: int = 0
    # The hit die's part of its hit points.
    hp: int
    # Each gains 1, so an ability may be here twice.
    increase: tuple[Ability, ...] = ()


class Wound(StrictModel):
    place: str
    treated: bool = False
    # A long rest has ended, and its roll to heal is still to be made.
    roll_due: bool = False


class Injury(StrictModel):
    name: str
    # For medical aid. Without one, the remedy is a prosthesis.
    dc: int | None = None
    treated: bool = False


class Counter(StrictModel):
    """Uses of a feature, such as Rage."""

    name: str
    most: int
    used: int = 0
    recharge: Rest = "long"


class Sheet(StrictModel):
    name: str = ""
    alignment: str = ""
    background: str = ""
    personality: str = ""
    story: str = ""
    notes: str = ""

    rolled: dict[Ability, int]
    race: Race
    subrace: Subrace | None = None
    # The abilities chosen for the race's free bonuses.
    favoured: tuple[Ability, ...] = ()
    careers: list[Career]
    levels: list[Level]
    # Chosen skills: 1 is proficiency and 2 is expertise. The race's own are not listed.
    skills: dict[str, int] = Field(default_factory=dict)
    # Numbers set by hand, by the keys of `numbers.OVERRIDES`.
    overrides: dict[str, int] = Field(default_factory=dict)

    # The starting equipment picks, which can be changed until the first job.
    kit: tuple[str, ...] = ()
    kit_open: bool = True
    items: dict[str, Item] = Field(default_factory=dict)
    extra_slots: int = 0
    # Requisition Tokens in the pocket. At headquarters it is 0: the ledger has them.
    tokens_carried: int = 0

    fate: Fate = "alive"
    hp: int = 1
    temporary_hp: int = 0
    death_successes: int = 0
    death_failures: int = 0
    stable: bool = False
    relentless_used: bool = False
    # By "d8"; and by spell level, or "pact".
    hit_dice_used: dict[str, int] = Field(default_factory=dict)
    slots_used: dict[str, int] = Field(default_factory=dict)
    burnout: Die = "d12"
    counters: dict[str, Counter] = Field(default_factory=dict)
    conditions: dict[str, bool] = Field(default_factory=dict)
    # Ordinary exhaustion only. What wounds, injuries and afflictions add is worked out.
    fatigue: int = 0

    stress: int = 0
    # The thresholds that have given an affliction since the last long rest.
    snapped: tuple[int, ...] = ()
    # The key of its effect, by name.
    afflictions: dict[str, str] = Field(default_factory=dict)
    cure_tried: bool = False
    recoveries: int = 0
    wounds: dict[str, Wound] = Field(default_factory=dict)
    injuries: dict[str, Injury] = Field(default_factory=dict)

    @property
    def level(self) -> int:
        return len(self.levels)

    @property
    def ancestry(self) -> str:
        """Return "Hill Dwarf"."""
        return f"{self.subrace.name} {self.race.name}" if self.subrace else self.race.name

    @property
    def calling(self) -> str:
        """Return "Fighter 3" or "Fighter 3 / Wizard 2"."""
        return " / ".join(
            f"{career.facts.name} {self.level_in(at)}" for at, career in enumerate(self.careers)
        )

    def level_in(self, career: int) -> int:
        return sum(level.career == career for level in self.levels)
