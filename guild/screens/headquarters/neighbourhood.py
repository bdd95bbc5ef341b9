"""The rookie tables, and homebrew by form."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2s
from typing import NamedTuple, get_args

from games.gate.snapshot import Snapshot
from games.rules.people import Viewer
from games.rules.regions import Layout, Leaf, Panel
from guild.facts.shapes import facts_of
from guild.rules.neighbourhood.homebrew import PARENTS, Brew, as_brews
from guild.rules.rookies import MOST_WEIGHT
from guild.rules.sheet.facts import ABILITIES, SKILLS
from guild.rules.sheet.kits import KITS
from guild.rules.sheet.origins import Size
from guild.screens.headquarters.amendments import changes, closed
from guild.screens.headquarters.tabs import Query, headquarters_bar

Options = tuple[tuple[str, str], ...]


class WeightRow(NamedTuple):
    # Its place in the form. Taken from its name, so that a half-typed weight stays with it.
    field: int
    kind: str
    name: str
    parent: str
    weight: int
    # Among its own kind, under its own parent.
    percent: int


class TablesView(NamedTuple):
    tables: tuple[tuple[str, tuple[WeightRow, ...]], ...]
    most: int
    closed: str


class FormsView(NamedTuple):
    races: Options
    classes: Options
    sizes: Options
    abilities: Options
    skills: Options
    kits: Options


def _rows(brews: Sequence[Brew], *kinds: str) -> tuple[WeightRow, ...]:
    totals: Counter[tuple[str, str]] = Counter()
    for each in brews:
        totals[each.kind, each.parent] += each.weight or 0
    return tuple(
        WeightRow(
            int.from_bytes(blake2s(repr((b.kind, b.parent, b.name)).encode()).digest()[:6]),
            *(b.kind, b.name, b.parent, b.weight or 0),
            round(100 * (b.weight or 0) / (totals[b.kind, b.parent] or 1)),
        )
        for b in brews
        if b.kind in kinds
    )


def fetch(snapshot: Snapshot, viewer: Viewer, query: Query) -> Layout:
    brews, shut = list(as_brews(facts_of(snapshot).rookie_tables)), closed(snapshot, viewer)
    races, classes = (_rows(brews, above, below) for below, above in PARENTS.items())
    view = TablesView((("Races", races), ("Classes", classes)), MOST_WEIGHT, shut)
    stage = (
        *headquarters_bar(viewer, "neighbourhood"),
        Leaf("hq-weights", "headquarters/neighbourhood.html:tables", view),
        changes(snapshot, viewer, "rookie_tables"),
    )
    if shut:
        return Layout(stage=stage)
    forms = FormsView(
        _parents(races),
        _parents(classes),
        sizes=tuple((size, size) for size in get_args(Size)),
        abilities=tuple(ABILITIES.items()),
        skills=tuple((key, skill.name) for key, skill in SKILLS.items()),
        kits=tuple((key, key.capitalize()) for key in KITS),
    )
    homebrew = Leaf("hq-brewing", "headquarters/neighbourhood.html:homebrew", forms)
    return Layout(stage=stage, panels=(Panel("hq-homebrew", "Add homebrew", (homebrew,)),))


def _parents(rows: Sequence[WeightRow]) -> Options:
    return tuple((row.name, row.name) for row in rows if not row.parent)
