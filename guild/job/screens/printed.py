"""The whole sheet on a page of its own: for printing, and for the corrections that are rare."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.fifth_edition.numbers import OVERRIDES
from guild.job.rules.moves.base import controls
from guild.job.rules.state import Job
from guild.job.screens.field import ResponsibilityRow, responsibility_rows
from guild.sheet.screens.choices import SKILL_CHOICES, Choice
from guild.sheet.screens.parts import Override
from guild.sheet.screens.powers import powers
from guild.sheet.screens.selections import invitation
from guild.sheet.screens.whole import SheetView, whole_sheet

_SETTABLE = tuple(Choice(key, name) for key, (name, _, _) in OVERRIDES.items())


class OverridesView(NamedTuple):
    character: int
    set_by_hand: tuple[Override, ...]
    settable: tuple[Choice, ...] = _SETTABLE
    skills: tuple[Choice, ...] = SKILL_CHOICES


class ReassessView(NamedTuple):
    character: int
    things: tuple[Choice, ...]


class PrintedView(NamedTuple):
    sheet: SheetView
    responsibilities: tuple[ResponsibilityRow, ...]
    tokens: int


def _view(snapshot: Snapshot, context: ViewContext, query: Mapping[str, str]) -> Layout:
    job = snapshot.game and snapshot.game.state
    members = job.members if isinstance(job, Job) else {}
    number = next((each for each in members if str(each) == query.get("character")), None)
    if number is None:
        return Layout(stage=(Leaf("job-absent", "guild/job/printed.html:absent"),))
    member, stage = members[number], []
    sheet = whole_sheet(number, member.sheet)
    if not context.viewer.is_screen:
        stage.append(Leaf("job-print", "guild/job/printed.html:tools", context.base))
    if controls(context.viewer, member):
        ways = invitation(context.base, number, member.sheet)
        stage.append(Leaf(f"c{number}-invitation", "guild/sheet/choices.html:invitation", ways))
        stage += _editors(number, sheet)
    page = PrintedView(sheet, responsibility_rows(member), member.sheet.tokens_carried)
    stage.append(Leaf(f"c{number}-page", "guild/job/printed.html:page", page))
    if not context.viewer.is_screen:
        known = powers(number, member.sheet)
        stage.append(Leaf(f"c{number}-powers", "guild/sheet/powers.html:folded", known))
    return Layout(stage=tuple(stage))


def _editors(number: int, sheet: SheetView) -> Iterator[Leaf]:
    overrides = OverridesView(number, sheet.stats.overrides)
    yield Leaf(f"c{number}-overrides", "guild/job/printed.html:overrides", overrides)
    along = sheet.pack.slotted + sheet.pack.free + sheet.pack.stowed
    reassess = ReassessView(number, tuple(Choice(thing.key, thing.label) for thing in along))
    yield Leaf(f"c{number}-reassess", "guild/job/printed.html:reassess", reassess)


FIELD_SHEET = Page("field-sheet", "Whole sheet", _view, kind="guild")
