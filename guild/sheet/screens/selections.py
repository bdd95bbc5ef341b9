"""What a player has picked for their character, and the form that changes one list of it."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

from guild.fifth_edition import learning, library
from guild.fifth_edition.learning import Kind, Selection
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary.entries import Entry, Spell
from guild.sheet.screens.powers import Group, Power, level_title, power

_COUNTED: dict[Kind, str] = {
    "cantrips": "known",
    "known": "known",
    "book": "in the book",
    "copied": "copied in",
    "prepared": "prepared",
}


class SelectionRow(NamedTuple):
    title: str
    # "3 of 4 prepared".
    tally: str
    names: tuple[str, ...]
    suggested: bool
    # Of its form; or empty, with the reason if there is one to give.
    href: str
    why_not: str = ""


class SelectionForm(NamedTuple):
    op: str
    character: int
    key: str
    kind: Kind
    title: str
    text: str
    most: int
    # What follows the number ticked: "of 4 prepared".
    out_of: str
    picks: frozenset[str]
    groups: tuple[Group, ...]
    # The page to go to once it is saved.
    then: str = ""


class Invitation(NamedTuple):
    """The ways to a character's choices and to their descriptions."""

    base: str
    character: int
    # They have choices to make; and have made none, so all that they have was suggested.
    chooses: bool
    untouched: bool
    # They have notes or counters, which may stand for what a feature now does.
    annotated: bool
    prepares: tuple[SelectionRow, ...] = ()


def link(base: str, character: int, **query: str) -> str:
    return f"{base}choices/?{urlencode({'n': character, **query})}"


def _out_of(each: Selection) -> str:
    limit = "" if each.kind == "copied" else f"of {each.most} "
    return limit + _COUNTED.get(each.kind, "chosen")


def row(sheet: Sheet, each: Selection, href: str, why_not: str = "") -> SelectionRow:
    names = tuple(learning.name_of(key, sheet.homebrew) for key in each.picks)
    tally = f"{len(each.picks)} {_out_of(each)}"
    return SelectionRow(each.title, tally, names, bool(names) and not each.chosen, href, why_not)


def invitation(base: str, character: int, sheet: Sheet, *, rested: bool = False) -> Invitation:
    """After a long rest, it leads straight to the spells to prepare."""
    found = learning.selections(sheet).values()
    due = (each for each in found if rested and each.kind == "prepared")
    prepares = tuple(row(sheet, each, link(base, character, list=each.key)) for each in due)
    untouched = bool(found) and not any(each.chosen for each in found)
    annotated = bool(sheet.notes or sheet.counters)
    return Invitation(base, character, bool(found), untouched, annotated, prepares)


def _option(key: str, homebrew: Mapping[str, str]) -> tuple[int, Power]:
    """With its spell level, or -1."""
    entry = library.find(key, Entry, homebrew)
    if entry is None:
        return -1, Power(key, SKILLS[key].name, ABILITIES[SKILLS[key].ability])
    own = "the guild’s own" if key in homebrew else ""
    if not isinstance(entry, Spell):
        return -1, power(key, entry, own)
    by_table = "" if entry.resolved else "the table decides"
    return entry.level, power(key, entry, own, "ritual" * entry.ritual, by_table)


def form(
    op: str, character: int, sheet: Sheet, asked: Selection, homebrew: Mapping[str, str]
) -> SelectionForm:
    known = {**sheet.homebrew, **homebrew}
    options = [_option(key, known) for key in learning.offered(sheet, asked, homebrew)]
    options.sort(key=lambda each: (each[0], each[1].name))
    groups = tuple(
        Group(level_title(level) if level >= 0 else "", tuple(option for _, option in rows))
        for level, rows in groupby(options, lambda each: each[0])
    )
    text = asked.asker.feature.text if asked.asker else ""
    about = asked.key, asked.kind, asked.title, text, asked.most, _out_of(asked)
    return SelectionForm(op, character, *about, frozenset(asked.picks), groups)
