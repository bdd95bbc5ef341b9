"""The latest resolutions: their working for the GM to rule on, and their blows for the TV."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Region, Stack
from games.table.screens.journal import EntryView
from guild.fifth_edition.combat.stored import Foe, Line
from guild.job.rules.state import Job, Resolution, knows_foe, read_lines
from guild.sheet.screens.choices import Choice

Recent = dict[int, Resolution]

MOST_SHOWN = 3
# Older blows stay on the TV only while there are no more than this in all.
MOST_BLOWS = 6
_LATEST = (("aria-label", "The working"), ("tabindex", "0"))


class LineRow(NamedTuple):
    id: str
    text: str
    kind: str
    outcome: str
    # It was done to somebody else, who can be left out of it.
    aimed: bool

    @property
    def changeable(self) -> bool:
        return self.aimed or self.kind != "plain"


class WorkingView(NamedTuple):
    entry: int
    # Empty where the result above it has just said the same.
    heading: str
    lines: tuple[LineRow, ...]
    # Those who could turn out to have been in its area too.
    bystanders: tuple[Choice, ...]


class Blow(NamedTuple):
    on: str
    outcome: str
    damage: int
    healing: int
    on_a_foe: bool


class BlowsRow(NamedTuple):
    by: str
    blows: tuple[Blow, ...]


def entry_of(result: tuple[Region, ...]) -> EntryView | None:
    """What a `ViewContext.result` shows."""
    views = (each.view for each in result if isinstance(each, Leaf))
    return next((each for each in views if isinstance(each, EntryView)), None)


def _names(job: Job, reader: int | None) -> dict[str, str]:
    party = {str(number): member.sheet.name for number, member in sorted(job.members.items())}
    return party | _foes_names(reader, job.foes)


@memoised
def _foes_names(reader: int | None, foes: dict[str, Foe]) -> dict[str, str]:
    return {key: foe.in_the_journal for key, foe in sorted(foes.items()) if knows_foe(foe, reader)}


def turn_began(job: Job) -> int:
    """The entry that ended the last turn, or 0 if that is no longer kept."""
    return max((number for number, each in job.recent.items() if each.ends_a_turn), default=0)


def lines_since(job: Job, entry: int = 0) -> list[Line]:
    return [line for at, each in sorted(job.recent.items()) if at > entry for line in each.lines]


@lru_cache(maxsize=256)
def _rows(written: str, own: bool) -> tuple[tuple[str, LineRow], ...]:
    """Each line that has words, and whom it is about."""
    return tuple(
        (line.on, LineRow(line.id, text, line.kind, line.outcome, line.by != line.on))
        for line in read_lines(written)
        if (text := line.working if own else line.text)
    )


@memoised
def _workings(
    reader: int | None, recent: Recent, names: dict[str, str], standing: set[str]
) -> list[WorkingView]:
    """A GM who does not keep all the foes in a resolution reads only what everyone does."""
    views: list[WorkingView] = []
    for entry, resolution in sorted(recent.items(), reverse=True):
        own = all(keeper == reader for keeper in resolution.keepers)
        if lines := tuple(row for on, row in _rows(resolution.written, own) if own or on in names):
            others = _bystanders(resolution, names, standing)
            views.append(WorkingView(entry, resolution.text, lines, others))
        if len(views) == MOST_SHOWN:
            break
    return views


def _bystanders(
    resolution: Resolution, names: dict[str, str], standing: set[str]
) -> tuple[Choice, ...]:
    aimed = [line for line in resolution.lines if line.by != line.on]
    if not any(line.kind == "save" for line in aimed):
        return ()
    others = standing - {line.on for line in aimed}
    return tuple(Choice(key, name) for key, name in names.items() if key in others)


def working(job: Job, reader: int | None, result: tuple[Region, ...]) -> tuple[Region, ...]:
    """The last result, unless there is later working; and then the working."""
    above = entry_of(result)
    standing = {*map(str, job.active), *(key for key, foe in job.foes.items() if foe.hp)}
    views = [*_workings(reader, job.recent, _names(job, reader), standing)]
    if not views:
        return result
    if above and above.number == views[0].entry:
        views[0] = views[0]._replace(heading="")
    leaves = tuple(Leaf(f"working-{v.entry}", "guild/job/latest.html:working", v) for v in views)
    current = result if above and above.number >= views[0].entry else ()
    return (*current, Stack("job-latest", leaves, "latest", "section", _LATEST))


def _is_a_blow(line: Line) -> bool:
    aimed = line.by != line.on
    return bool(line.text and (line.damage or line.healing or (aimed and line.outcome)))


@lru_cache(maxsize=256)
def _blows_in(written: str) -> tuple[Line, ...]:
    return tuple(filter(_is_a_blow, read_lines(written)))


def blows(job: Job) -> dict[int, tuple[BlowsRow, ...]]:
    """Who did what to whom, by entry, newest first: only what the journal has told everyone."""
    return _blows(job.recent, _names(job, None), {*job.foes})


@memoised
def _blows(
    recent: Recent, names: dict[str, str], foes: set[str]
) -> dict[int, tuple[BlowsRow, ...]]:
    found, room = dict[int, tuple[BlowsRow, ...]](), MOST_BLOWS
    for entry, resolution in sorted(recent.items(), reverse=True):
        by_actor: dict[str, list[Blow]] = {}
        for line in _blows_in(resolution.written):
            if line.on in names:
                outcome = line.outcome if line.by != line.on else ""
                blow = Blow(names[line.on], outcome, line.damage, line.healing, line.on in foes)
                by = "" if line.by == line.on else names.get(line.by, "A foe")
                by_actor.setdefault(by, []).append(blow)
        room -= sum(map(len, by_actor.values()))
        if found and (room < 0 or len(found) == MOST_SHOWN):
            break
        if by_actor:
            found[entry] = tuple(BlowsRow(by, tuple(each)) for by, each in by_actor.items())
    return found
