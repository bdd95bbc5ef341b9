"""The columns of a homebrew spreadsheet, and how people write what goes in them."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

from games.engine.text import NAME_LIMIT, listing, normalised
from guild.fifth_edition.catalogue import GOODS, WEAPONS
from guild.fifth_edition.kits import KITS
from guild.fifth_edition.origins import Casting, Size
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.headquarters.rules.neighbourhood.homebrew import LISTS, MOST_BONUS
from guild.roster.rules.rookies import MOST_WEIGHT

_NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "null", "nan", "none", "\\n"}
# Three decimals could be thousands, so they are refused.
_NUMBER = re.compile(r"[+-]?\d{1,6}([.,]\d{1,2})?(e[+-]?\d{1,2})?")


class Column(NamedTuple):
    title: str
    # Raises ValueError with what the cell should have been.
    read: Callable[[str], Any]
    other_titles: tuple[str, ...] = ()


def folded(text: str) -> str:
    """Only the letters and digits, so that "Hit Die", "hit_die" and "HitDie" are one."""
    return re.sub(r"[\W_]", "", normalised(text, "NFKC").casefold())


def is_blank(field: str, cell: str) -> bool:
    if field == "name" or (field == "casting" and folded(cell) == "none"):
        return not cell
    return cell.casefold() in _NOTHING


def _name(cell: str) -> str:
    if len(cell) > NAME_LIMIT:
        raise ValueError(f"at most {NAME_LIMIT} characters")
    # The download puts an apostrophe before anything that a spreadsheet would run.
    return re.sub(r"^'(?=[=+@-])", "", cell)


def _whole(least: int, most: int, unit: str = "") -> Callable[[str], int]:
    def read(cell: str) -> int:
        text = normalised(cell, "NFKC").replace("−", "-").replace("–", "-")
        found = _NUMBER.fullmatch(re.sub(unit, "", text.lower()).strip("' "))
        number = float(found[0].replace(",", ".")) if found else None
        if number is None or not (number.is_integer() and least <= number <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(number)

    return read


def _one_of(spellings: Mapping[str, Any], wanted: str = "") -> Callable[[str], Any]:
    known = {folded(spelling): value for spelling, value in spellings.items()}

    def read(cell: str) -> Any:
        if folded(cell) not in known:
            raise ValueError(wanted or listing(map(str, dict.fromkeys(known.values())), "or"))
        return known[folded(cell)]

    return read


def _several(one: Callable[[str], Any]) -> Callable[[str], tuple[Any, ...]]:
    def read(cell: str) -> tuple[Any, ...]:
        parts = re.split(r"[,;/&+|]| and ", cell)
        return tuple(dict.fromkeys(one(part) for part in parts if part.strip()))

    return read


def _themselves(*values: str) -> dict[str, str]:
    return {value: value for value in values}


_kind = _one_of(
    _themselves(*LISTS)
    | {plural: kind for kind, plural in LISTS.items()}
    | {"species": "race", "ancestry": "race", "subclass": "archetype"}
)
_ability = _one_of(_themselves(*ABILITIES) | {name: key for key, name in ABILITIES.items()})
_hit_die = _one_of(
    {f"{prefix}{sides}": sides for sides in (4, 6, 8, 10, 12) for prefix in ("", "d", "1d")}
)
_skill = _one_of(_themselves(*SKILLS), "a list of skills, such as Arcana, History")
_weapon = _one_of(
    _themselves("simple", "martial", *WEAPONS) | {GOODS[key].name: key for key in WEAPONS},
    "simple, martial or a list of weapons",
)


def _saves(cell: str) -> tuple[Any, ...]:
    return _several(_ability)(cell.replace(" and ", ",").replace(" ", ","))


def _die(cell: str) -> Any:
    return _hit_die(re.sub(r"[.,]0+$", "", cell))


# By the field of `Brew`, or the ability whose bonus it is.
COLUMNS: dict[str, Column] = {
    "kind": Column("Type", _kind, ("kind", "table", "category")),
    "name": Column("Name", _name),
    "parent": Column("Belongs to", _name, ("parent", "of", "race or class", "base")),
    "weight": Column("Weight", _whole(0, MOST_WEIGHT), ("chance", "odds", "frequency")),
    "size": Column("Size", _one_of(_themselves(*get_args(Size)))),
    "speed": Column("Speed", _whole(0, 120, r"f(ee)?t\.?$")),
    **{
        str(key): Column(key.upper(), _whole(-MOST_BONUS, MOST_BONUS), (name, f"{key} bonus"))
        for key, name in ABILITIES.items()
    },
    "hit_die": Column("Hit die", _die, ("hit dice", "hd")),
    "saves": Column("Saves", _saves, ("saving throws",)),
    "casting": Column("Casting", _one_of(_themselves(*get_args(Casting))), ("spellcasting",)),
    "casting_ability": Column("Casting ability", _ability, ("spellcasting ability",)),
    "skill_count": Column("Skill picks", _whole(0, 6), ("skill count",)),
    "skill_options": Column("Skills", _several(_skill), ("skill options",)),
    "weapons": Column("Weapons", _several(_weapon)),
    "kit": Column("Kit", _one_of(_themselves(*KITS)), ("equipment", "starting equipment")),
    "level": Column("Level", _whole(1, 20)),
}
FIELDS = {
    folded(title): field
    for field, column in COLUMNS.items()
    for title in (column.title, *column.other_titles)
}


def field_titled(title: str) -> str | None:
    """The field that a heading names, whatever unit or note follows it in brackets."""
    return FIELDS.get(folded(re.sub(r"[(\[].*", "", title, flags=re.DOTALL)))
