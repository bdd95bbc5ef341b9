"""What a race or a class gives. A sheet keeps its own copy, so homebrew needs nothing more."""

from typing import Literal

from pydantic import Field

from games.engine.commands import StrictModel

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"]
Casting = Literal["none", "full", "half", "pact"]


class Subrace(StrictModel):
    name: str
    bonuses: dict[Ability, int] = Field(default_factory=dict)
    hp_per_level: int = 0
    weapons: tuple[str, ...] = ()


class Race(StrictModel):
    name: str
    size: Size = "Medium"
    speed: int = 30
    bonuses: dict[Ability, int] = Field(default_factory=dict)
    # How many other abilities gain 1, at the player's choice.
    free_bonuses: int = 0
    skills: tuple[str, ...] = ()
    free_skills: int = 0
    weapons: tuple[str, ...] = ()
    rest_hours: int = 8
    # Once per long rest, drops to 1 hit point instead of 0.
    relentless: bool = False


class Unarmoured(StrictModel):
    """An armour class for wearing none: the base, Dexterity and perhaps a second ability."""

    base: int = 10
    ability: Ability | None = None
    shield: bool = True


class Archetype(StrictModel):
    name: str
    # The class level at which its features arrive.
    level: int = 3
    hp_per_level: int = 0
    unarmoured: Unarmoured | None = None
    heavy_armour: bool = False


class CharacterClass(StrictModel):
    name: str
    hit_die: Literal[4, 6, 8, 10, 12] = 8
    saves: tuple[Ability, ...] = ()
    casting: Casting = "none"
    casting_ability: Ability | None = None
    skill_count: int = 2
    # With none listed, any skill will do.
    skill_options: tuple[str, ...] = ()
    skills_as_second: int = 0
    # "simple", "martial", or single weapons.
    weapons: tuple[str, ...] = ("simple",)
    # The class levels that bring an ability increase.
    increases: tuple[int, ...] = (4, 8, 12, 16, 19)
    unarmoured: Unarmoured | None = None
    kit: str = "adventurer"
