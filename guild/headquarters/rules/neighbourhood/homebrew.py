"""One line of homebrew, as a form or a spreadsheet gives it, and what it does to the tables."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from games.engine.commands import StrictModel
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalName
from guild.fifth_edition.kits import KITS
from guild.fifth_edition.origins import Ability, Casting, Size
from guild.fifth_edition.srd import SKILLS
from guild.roster.rules.rookies import MOST_ROWS, MOST_WEIGHT, RookieTables

Kind = Literal["race", "subrace", "class", "archetype"]

# Where each kind is listed in `RookieTables`, and the kind that it belongs to.
LISTS: dict[Kind, str] = {
    "race": "races",
    "subrace": "subraces",
    "class": "classes",
    "archetype": "archetypes",
}
PARENTS: dict[Kind, Kind] = {"subrace": "race", "archetype": "class"}
TRAITS: dict[Kind, tuple[str, ...]] = {
    "race": ("size", "speed", "bonuses"),
    "subrace": ("bonuses",),
    "class": (
        *("hit_die", "saves", "casting", "casting_ability"),
        *("skill_count", "skill_options", "weapons", "kit"),
    ),
    "archetype": ("level",),
}
MOST_BREWS = 500
MOST_BONUS = 5

Bonus = Annotated[int, Field(ge=-MOST_BONUS, le=MOST_BONUS)]


class Brew(StrictModel):
    """One line of homebrew. An omitted field keeps its value or, if it is new, the default."""

    kind: Kind
    name: Name
    parent: OptionalName = ""
    weight: int | None = Field(None, ge=0, le=MOST_WEIGHT)
    size: Size | None = None
    speed: int | None = Field(None, ge=0, le=120)
    bonuses: dict[Ability, Bonus] | None = None
    hit_die: int | None = Field(None, ge=4, le=12, multiple_of=2)
    saves: tuple[Ability, ...] | None = Field(None, max_length=6)
    casting: Casting | None = None
    casting_ability: Ability | None = None
    skill_count: int | None = Field(None, ge=0, le=6)
    skill_options: tuple[Name, ...] | None = Field(None, max_length=len(SKILLS))
    weapons: tuple[Name, ...] | None = Field(None, max_length=40)
    kit: Name | None = None
    level: int | None = Field(None, ge=1, le=20)


class Outcome(NamedTuple):
    brew: Brew
    effect: Literal["new", "changed", "same"]


def find(rows: Iterable[Any], name: str) -> Any:
    return next((row for row in rows if row["facts"]["name"].casefold() == name.casefold()), None)


def list_for(document: dict[str, Any], kind: Kind, name: str, parent: str) -> list[Any]:
    """The list, in dumped tables, where something of this kind belongs."""
    holder = document
    if above := PARENTS.get(kind):
        if not parent:
            raise Refusal(f"The {kind} {name} belongs to no {above}. Say which it belongs to.")
        holder = find(document[LISTS[above]], parent)
        if holder is None:
            raise Refusal(f"{name} belongs to {parent}, which is not a {above} here. Add that too.")
    rows: list[Any] = holder.setdefault(LISTS[kind], [])
    return rows


def listed(document: dict[str, Any], kind: Kind, name: str, parent: str) -> tuple[list[Any], Any]:
    """A row that must exist, and the list that it is in."""
    rows = list_for(document, kind, name, parent)
    if (row := find(rows, name)) is None:
        raise Refusal(f"{name} has just been taken off the table. Look it over and try again.")
    return rows, row


def _traits(brew: Brew, known: dict[str, Any]) -> dict[str, Any]:
    traits = brew.model_dump(mode="json", include=set(TRAITS[brew.kind]), exclude_none=True)
    if "bonuses" in traits:
        bonuses = known.get("bonuses", {}) | traits["bonuses"]
        traits["bonuses"] = {key: bonus for key, bonus in bonuses.items() if bonus}
    if brew.casting == "none":
        traits["casting_ability"] = None
    if traits.get("kit", "adventurer") not in KITS or set(brew.skill_options or ()) - set(SKILLS):
        raise Refusal(f"{brew.name} has a kit or a skill that is not on the list. Choose again.")
    return traits


def _merge(document: dict[str, Any], brew: Brew) -> Outcome:
    rows = list_for(document, brew.kind, brew.name, brew.parent)
    known = find(rows, brew.name)
    row = known or {"facts": {"name": brew.name}}
    before = deepcopy(row)
    row["facts"] |= _traits(brew, row["facts"])
    if brew.weight is not None:
        row["weight"] = brew.weight
    if row["facts"].get("casting", "none") != "none" and not row["facts"].get("casting_ability"):
        raise Refusal(f"{brew.name} casts spells, so it needs a casting ability. Give it one.")
    if known:
        return Outcome(brew, "same" if row == before else "changed")
    if len(rows) >= MOST_ROWS:
        raise Refusal(f"A table lists at most {MOST_ROWS}. Remove some before adding {brew.name}.")
    rows.append(row)
    return Outcome(brew, "new")


def merged(tables: RookieTables, brews: Iterable[Brew]) -> tuple[RookieTables, list[Outcome]]:
    """Add what is new and change what is known, going by name. Parents may come after children."""
    document = tables.model_dump(mode="json")
    outcomes = [_merge(document, brew) for brew in sorted(brews, key=lambda b: b.kind in PARENTS)]
    return usable(document), outcomes


def usable(document: dict[str, Any]) -> RookieTables:
    """Validate dumped tables, from which a rookie must still be possible."""
    tables = RookieTables.model_validate(document)
    for kind, rows in (("race", tables.races), ("class", tables.classes)):
        if not any(row.weight for row in rows):
            raise Refusal(f"That would empty the {kind} table. Leave one {kind} a weight above 0.")
    if sum(1 for _ in as_brews(tables)) > MOST_BREWS:
        raise Refusal(f"The tables hold {MOST_BREWS} entries in all. Remove some first.")
    return tables


def as_brews(tables: RookieTables) -> Iterator[Brew]:
    """The tables as lines of homebrew, each parent before what belongs to it."""
    document = tables.model_dump()
    for below, above in PARENTS.items():
        for row in document[LISTS[above]]:
            yield _brew(above, row, "")
            for child in row[LISTS[below]]:
                yield _brew(below, child, row["facts"]["name"])


def _brew(kind: Kind, row: dict[str, Any], parent: str) -> Brew:
    traits = {key: row["facts"][key] for key in ("name", *TRAITS[kind])}
    return Brew.model_construct(kind=kind, parent=parent, weight=row["weight"], **traits)
