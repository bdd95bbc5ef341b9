"""From the whole form to a sheet, and back."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from guild.fifth_edition import features, learning, story
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import natural_scores
from guild.fifth_edition.srd import ABILITIES, HarmTables
from guild.roster.rules.paper import figures, gear, harm, origins, picks, spells, training
from guild.roster.rules.paper.form import BY_HAND, ROWS, ClassLine, Paper, Reading
from guild.roster.rules.rookies import RookieTables


class Copy(NamedTuple):
    sheet: Sheet
    # What looks odd, and how anything doubtful was read.
    remarks: tuple[str, ...]


def paper_of(sheet: Sheet, tables: RookieTables) -> Paper:
    boxes: dict[str, Any] = {"name": sheet.name, **story.written(sheet)}
    boxes |= origins.boxes(sheet, tables)
    for part in (figures, training, picks, spells, gear, harm):
        boxes |= part.boxes(sheet)
    return Paper.model_construct(**boxes)


def _whole(paper: Paper) -> Paper:
    """A browser leaves empty numbers out, and `paper_of` has them all."""
    return paper.model_copy(
        update={
            "classes": {row: paper.classes.get(row, ClassLine()) for row in ROWS},
            "by_hand": {key: paper.by_hand.get(key) for key in BY_HAND},
        }
    )


def _with_origins(reading: Reading, old: Sheet | None) -> Sheet:
    """A new race or level leaves the scores as they were: the form has their final values."""
    if old is None:
        race, subrace = origins.race_of(reading)
        careers, levels = origins.careers_of(reading, None)
        rolled = dict.fromkeys(ABILITIES, 0)
        sheet = Sheet(rolled=rolled, race=race, subrace=subrace, careers=careers, levels=levels)
    else:
        sheet = old.copied()
        if reading.edited("race"):
            (sheet.race, sheet.subrace), sheet.favoured = origins.race_of(reading), ()
        if reading.edited("classes"):
            sheet.careers, sheet.levels = origins.careers_of(reading, sheet)
        if natural_scores(sheet) != natural_scores(old):
            figures.set_natural(sheet, natural_scores(old))
    figures.set_natural(sheet, figures.edited_scores(reading))
    origins.read_details(reading, sheet)
    return sheet


def _read_choices(reading: Reading, sheet: Sheet, old: Sheet | None) -> None:
    """What somebody chose outlasts a change of class, even if the new one has no place for it."""
    chosen = old and any(each.chosen for each in learning.selections(old).values())
    moved = bool(chosen) and reading.edited("race", "classes")
    if moved or reading.edited("features"):
        picks.read(reading, sheet)
    # A feat can change a score, and a score how many spells are prepared.
    figures.fit_scores(reading, sheet)
    if moved or reading.edited("spells", "book"):
        spells.read(reading, sheet)
        # Again, because an invocation can require a cantrip.
        if moved or reading.edited("features"):
            picks.read(reading, sheet)


def copied(
    paper: Paper,
    old: Sheet | None,
    rookie_tables: RookieTables,
    harm_tables: HarmTables,
    homebrew: Mapping[str, str],
    before: Paper | None = None,
) -> Copy:
    """A new sheet, or the `old` one with the boxes that differ from its own, which are `before`."""
    before = (before or paper_of(old, rookie_tables)) if old else None
    reading = Reading(_whole(paper), before, rookie_tables, harm_tables, homebrew)
    sheet = _with_origins(reading, old)
    sheet.name = paper.name
    story.write(sheet, paper.model_dump(include=set(story.FIELDS)))
    if reading.edited("race", "classes"):
        features.take_homebrew(sheet, homebrew)
    figures.read_by_hand(reading, sheet)
    training.read_proficiencies(reading, sheet)
    gear.read(reading, sheet)
    _read_choices(reading, sheet, old)
    training.read_skills(reading, sheet)
    training.read_counters(reading, sheet)
    figures.fit_max_hp(reading, sheet)
    harm.read(reading, sheet)
    # The starting equipment and the race's free bonuses are part of what was written.
    if reading.edited("race", "classes", "scores", "carried", "at_home"):
        sheet.kit_open = False
    if sheet.fate != "alive":
        return Copy(sheet, ())
    for part in (picks, spells, gear, harm):
        part.remark_on(reading, sheet)
    return Copy(sheet, tuple(reading.remarks))
