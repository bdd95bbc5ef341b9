"""The neighbourhood's weighted tables, and the rookies who come out of them."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from games.engine.commands import StrictModel
from games.engine.content import Content, load
from games.engine.dice import Dice
from games.engine.refusal import Refusal
from guild.fifth_edition.growth import new_sheet
from guild.fifth_edition.library import NONE
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.origins import Archetype, CharacterClass, Race, Subrace
from guild.fifth_edition.srd import ABILITIES, CLASSES, RACES

MOST_WEIGHT = 100
MOST_ROWS = 200

F = TypeVar("F")


class Row(StrictModel, Generic[F]):
    facts: F
    # With 0 it stays on the list, but is never rolled.
    weight: Annotated[int, Field(ge=0, le=MOST_WEIGHT)] = 1


class RaceRow(Row[Race]):
    subraces: tuple[Row[Subrace], ...] = Field(default=(), max_length=MOST_ROWS)


class ClassRow(Row[CharacterClass]):
    archetypes: tuple[Row[Archetype], ...] = Field(default=(), max_length=MOST_ROWS)


class RookieTables(StrictModel):
    races: tuple[RaceRow, ...] = Field(max_length=MOST_ROWS)
    classes: tuple[ClassRow, ...] = Field(max_length=MOST_ROWS)


class _Names(Content):
    given: tuple[str, ...]
    family: tuple[str, ...]
    backgrounds: tuple[str, ...]


ROOKIE_TABLES = RookieTables(
    races=tuple(
        RaceRow(facts=race.facts, subraces=tuple(Row[Subrace](facts=s) for s in race.subraces))
        for race in RACES.values()
    ),
    classes=tuple(
        ClassRow(facts=c.facts, archetypes=tuple(Row[Archetype](facts=a) for a in c.archetypes))
        for c in CLASSES.values()
    ),
)
NAMES = load(Path(__file__).parents[1] / "content" / "names.toml", _Names)

R = TypeVar("R", RaceRow, ClassRow, Row[Subrace], Row[Archetype])


def _drawn(rows: Sequence[R], dice: Dice) -> R | None:
    tickets = [row for row in rows for _ in range(row.weight)]
    return dice.pick(tickets) if tickets else None


def roll_race(tables: RookieTables, dice: Dice) -> tuple[Race, Subrace | None]:
    row = _drawn(tables.races, dice)
    if row is None:
        raise Refusal("The race table is empty. Give at least one race a weight above 0.")
    subrace = _drawn(row.subraces, dice)
    return row.facts, subrace.facts if subrace else None


def roll_class(
    tables: RookieTables, dice: Dice, other_than: str = ""
) -> tuple[CharacterClass, Archetype | None]:
    row = _drawn([row for row in tables.classes if row.facts.name != other_than], dice)
    if row is None:
        which = f"one class besides {other_than}" if other_than else "one class"
        raise Refusal(f"The class table is empty. Give at least {which} a weight above 0.")
    archetype = _drawn(row.archetypes, dice)
    return row.facts, archetype.facts if archetype else None


def roll_rookie(
    tables: RookieTables,
    dice: Dice,
    taken: Collection[str] = (),
    homebrew: Mapping[str, str] = NONE,
    *,
    bare: bool = False,
) -> Sheet:
    """An applicant, under a name that their player may change. It avoids `taken` given names."""
    d6 = range(1, 7)
    rolled = {ability: dice.pick(d6) + dice.pick(d6) + 6 for ability in ABILITIES}
    race, calling = roll_race(tables, dice), roll_class(tables, dice)
    given = dice.pick([name for name in NAMES.given if name not in taken] or NAMES.given)
    name = f"{given} {dice.pick(NAMES.family)}"
    return new_sheet(rolled, *race, *calling, name=name, homebrew=homebrew, bare=bare)


def suggested_names(seed: int, number: int = 4) -> tuple[str, ...]:
    """The same few for the same seed, so that a redrawn screen does not shuffle them."""
    given, family = NAMES.given, NAMES.family
    steps = range(seed * number, (seed + 1) * number)
    return tuple(f"{given[n * 37 % len(given)]} {family[n * 23 % len(family)]}" for n in steps)
