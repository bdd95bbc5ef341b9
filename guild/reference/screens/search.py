"""The search's form and its hits."""

from collections.abc import Mapping
from typing import NamedTuple

from guild.reference.rules.captions import CHALLENGES
from guild.reference.rules.index import Hit
from guild.reference.rules.search import KINDS, LONGEST_QUERY, OWN, Query, search
from guild.roster.rules.rookies import RookieTables

AT_FIRST = 40
_LEVELS = {str(level): level for level in range(21)}

Options = tuple[tuple[str, str], ...]


class SearchView(NamedTuple):
    query: Query
    kinds: Options
    classes: Options
    spell_levels: Options
    class_levels: Options
    challenges: Options
    most: int = LONGEST_QUERY


class Found(NamedTuple):
    query: Query
    hits: tuple[Hit, ...]
    # How many more there are.
    more: int


def query_in(given: Mapping[str, str]) -> Query:
    """A filter that is not for the chosen kind is out of sight, so it is ignored."""
    kind = given.get("kind", "")
    level = {"spell": given.get("spell_level", ""), "feature": given.get("class_level", "")}
    return Query(
        text=given.get("q", ""),
        kind=kind if kind in (*KINDS, OWN) else "",
        calling=given.get("class", "") if kind in level else "",
        level=_LEVELS.get(level.get(kind, "")),
        cr={str(cr): cr for cr in CHALLENGES}.get(given.get("cr", ""))
        if kind == "monster"
        else None,
    )


def found(query: Query, homebrew: Mapping[str, str], whole: bool = False) -> Found:
    hits = search(query, homebrew)
    if query == Query():
        return Found(query, (), len(hits))
    shown = hits if whole else hits[:AT_FIRST]
    return Found(query, tuple(shown), len(hits) - len(shown))


def search_view(query: Query, tables: RookieTables) -> SearchView:
    levels = tuple((level, f"Level {level}") for level in _LEVELS)[1:]
    any_level = ("", "Any level")
    return SearchView(
        query,
        kinds=(("", "Everything"), *KINDS.items(), (OWN, "The guild’s own")),
        classes=(("", "Any class"), *((row.facts.name, row.facts.name) for row in tables.classes)),
        spell_levels=(any_level, ("0", "Cantrip"), *levels[:9]),
        class_levels=(any_level, *levels),
        challenges=(("", "Any"), *((str(cr), name) for cr, name in CHALLENGES.items())),
    )
