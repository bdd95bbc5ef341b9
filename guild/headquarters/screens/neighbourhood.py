"""The rookie tables, and homebrew by form."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2s
from typing import NamedTuple, get_args

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Panel
from games.table.commit.snapshot import Snapshot
from guild.campaign.screens.options import Option, options
from guild.campaign.selectors.state import guild_of
from guild.fifth_edition.kits import KITS
from guild.fifth_edition.origins import Size
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.headquarters.actions.neighbourhood import Weigh
from guild.headquarters.rules.neighbourhood.homebrew import PARENTS, Brew, as_brews
from guild.headquarters.screens.amendments import changes
from guild.headquarters.screens.tabs import Query, headquarters_bar
from guild.roster.rules.rookies import MOST_WEIGHT

Options = tuple[Option, ...]


class WeightRow(NamedTuple):
    # Its index in the form: a hash of its name, so that a half-typed weight stays with its row.
    field: int
    kind: str
    name: str
    parent: str
    weight: int
    # Among its own kind, under its own parent.
    percent: int


class WeightTable(NamedTuple):
    key: str
    title: str
    rows: tuple[WeightRow, ...]


class TablesView(NamedTuple):
    tables: tuple[WeightTable, ...]
    most: int
    why_not: str | None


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
    brews = list(as_brews(guild_of(snapshot).rookie_tables))
    why_not = Weigh.why_not(snapshot, viewer)
    races, classes = (_rows(brews, above, below) for below, above in PARENTS.items())
    tables = (WeightTable("races", "Races", races), WeightTable("classes", "Classes", classes))
    view = TablesView(tables, MOST_WEIGHT, why_not)
    stage = (
        *headquarters_bar(viewer, "neighbourhood"),
        Leaf("hq-weights", "guild/headquarters/neighbourhood.html:tables", view),
        changes(snapshot, viewer, "rookie_tables"),
    )
    if why_not:
        return Layout(stage=stage)
    forms = FormsView(
        _parents(races),
        _parents(classes),
        sizes=tuple(Option(size, size) for size in get_args(Size)),
        abilities=options(ABILITIES),
        skills=tuple(Option(key, skill.name) for key, skill in SKILLS.items()),
        kits=tuple(Option(key, key.capitalize()) for key in KITS),
    )
    homebrew = Leaf("hq-brewing", "guild/headquarters/neighbourhood.html:homebrew", forms)
    return Layout(stage=stage, panels=(Panel("hq-homebrew", "Add homebrew", (homebrew,)),))


def _parents(rows: Sequence[WeightRow]) -> Options:
    return tuple(Option(row.name, row.name) for row in rows if not row.parent)
