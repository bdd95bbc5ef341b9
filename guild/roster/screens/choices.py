"""Two pages that follow a character from home to the field: their choices, and what they know."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.campaign.actions.context import absence_error
from guild.campaign.selectors.loading import character_of
from guild.campaign.selectors.state import guild_of
from guild.fifth_edition import learning
from guild.fifth_edition.learning import Selection
from guild.fifth_edition.library import homebrew_in
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.headquarters.screens.tabs import number_in
from guild.job.rules.moves import learning as in_the_field
from guild.job.rules.moves.actor import incapacity
from guild.job.rules.moves.base import controls
from guild.job.rules.state import Member
from guild.roster.actions.characters import Choose
from guild.sheet.screens import parts, selections
from guild.sheet.screens.powers import Powers, powers
from guild.sheet.screens.selections import SelectionForm, SelectionRow


class Subject(NamedTuple):
    """The character whom a page is about, as one viewer finds them."""

    number: int
    sheet: Sheet
    # While they are on a job.
    member: Member | None
    own: bool
    # Why nothing of theirs can be changed just now.
    absent: str


class Heading(NamedTuple):
    name: str
    identity: str
    # Empty on the shared screen.
    back: str
    prints: bool = False


class Asked(NamedTuple):
    subject: Subject
    # It was reached from the Training Room, and leads back there.
    training: bool
    form: SelectionForm | None


class PowersPage(NamedTuple):
    powers: Powers
    magic: parts.Magic | None


def _subject(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Subject:
    guild, number = guild_of(snapshot), number_in(query, "n") or 0
    if member := snapshot.game.state.members.get(number) if snapshot.game else None:
        unable = None if member.excused else incapacity(member.sheet, in_the_field.Choose.needs)
        absent = unable.reason if unable else ""
        return Subject(number, member.sheet, member, controls(viewer, member), absent)
    character = character_of(guild, number)
    absent = absence_error(guild, character) or ""
    return Subject(number, character.sheet, None, character.seat == viewer.seat, absent)


def _why_not(subject: Subject, asked: Selection) -> str:
    member = subject.member
    barred = member and not member.excused and in_the_field.choosing_error(member, asked)
    return subject.absent or (f"{barred} The GM can overrule this." if barred else "")


def _home(subject: Subject, base: str) -> str:
    return base if subject.member else f"{base}character/?n={subject.number}"


def _heading(subject: Subject, context: ViewContext, back: str, *, prints: bool = False) -> Leaf:
    sheet, back = subject.sheet, "" if context.viewer.is_screen else back
    view = Heading(sheet.name, f"{sheet.ancestry} {sheet.calling}", back, prints)
    return Leaf("guild-subject", "guild/sheet/choices.html:heading", view)


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Asked:
    """A form reads the whole library, which is slow the first time, so it is made here."""
    subject, form = _subject(snapshot, viewer, query), None
    asked = learning.selections(subject.sheet).get(query.get("list", ""))
    if asked and subject.own and not _why_not(subject, asked):
        op = in_the_field.Choose.op if subject.member else Choose.op
        homebrew = homebrew_in(snapshot.keepsakes)
        form = selections.form(op, subject.number, subject.sheet, asked, homebrew)
    return Asked(subject, query.get("after") == "level", form)


def _row(subject: Subject, each: Selection, base: str) -> SelectionRow:
    why_not = _why_not(subject, each) if subject.own else ""
    href = selections.link(base, subject.number, list=each.key)
    return selections.row(subject.sheet, each, href if subject.own and not why_not else "", why_not)


def _choices(snapshot: Snapshot, context: ViewContext, asked: Asked) -> Layout:
    subject, base, form = asked.subject, context.base, asked.form
    if form:
        number = subject.number
        back = f"{base}spend/?n={number}" if asked.training else selections.link(base, number)
        leaf = Leaf("guild-selection", "guild/sheet/choices.html:form", form._replace(then=back))
        return Layout(stage=(_heading(subject, context, back), leaf))
    rows = tuple(_row(subject, each, base) for each in learning.selections(subject.sheet).values())
    leaf = Leaf("guild-selections", "guild/sheet/choices.html:selections", rows)
    return Layout(stage=(_heading(subject, context, _home(subject, base)), leaf))


def _powers(snapshot: Snapshot, context: ViewContext, subject: Subject) -> Layout:
    page = PowersPage(powers(subject.number, subject.sheet), parts.magic(Numbers(subject.sheet)))
    heading = _heading(subject, context, _home(subject, context.base), prints=True)
    return Layout(stage=(heading, Leaf("guild-in-full", "guild/sheet/powers.html:in_full", page)))


CHOICES = Page("choices", "Spells and choices", _choices, _fetch, kind="guild")
POWERS = Page("powers", "Features and spells", _powers, _subject, kind="guild")
