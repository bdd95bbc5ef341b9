"""Characters and dice for the sheet's and the job's tests."""

from games.engine.dice import Dice
from guild.fifth_edition import growth
from guild.fifth_edition.srd import ABILITIES, CLASSES, RACES


def character(race="Tiefling", calling="Fighter", level=1, name="Ash", bare=False, **rolled):
    """Every score is rolled as 10 unless given. A tiefling's physical ones stay as rolled."""
    origin, career = RACES[race], CLASSES[calling]
    scores = dict.fromkeys(ABILITIES, 10) | rolled
    subrace = next(iter(origin.subraces), None)
    sheet = growth.new_sheet(
        scores, origin.facts, subrace, career.facts, career.archetypes[0], name
    )
    for _ in range(level - 1):
        growth.level_up(sheet)
    if bare:
        sheet.items.clear()
    return sheet


def showing(*faces):
    return Dice(chance=None, entered=faces)
