"""What moves read without changing, named so that undo cannot pull it from under them.

The paths are as narrow as they can be: each one stops an earlier entry from being undone alone.
"""

from games.engine.context import Play
from guild.fifth_edition.checks import PHYSICAL, Test
from guild.fifth_edition.health import BREAKING_POINT, Blow
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.state import Job

# What exhaustion and every worked-out number follow from, as far as a job can change it.
NUMBERS = ("overrides", "afflictions", "fatigue", "wounds", "injuries")
DYING = ("hp", "stable", "death_successes", "death_failures")
STRESS = ("stress", "snapped", "afflictions")
RESTORED = (
    *("temporary_hp", "hit_dice_used", "slots_used", "burnout", "counters"),
    *("snapped", "relentless_used", "cure_tried", *DYING, *NUMBERS),
)


def on_sheet(play: Play, character: int, *parts: str) -> None:
    for part in parts:
        play.rely("members", character, "sheet", part)


def on_roll(play: Play, character: int, numbers: Numbers, test: Test) -> None:
    """A d20's bonus, and whatever gave it advantage or disadvantage."""
    on_sheet(play, character, *NUMBERS)
    if test.skill:
        play.rely("members", character, "sheet", "skills", test.skill)
    if test.ability in PHYSICAL and numbers.encumbered:
        on_sheet(play, character, "items", "tokens_carried")


def on_blow(play: Play, character: int, sheet: Sheet, blow: Blow) -> None:
    on_sheet(play, character, "temporary_hp", "relentless_used", *DYING)
    if blow.attack and sheet.stress >= BREAKING_POINT:
        on_sheet(play, character, "stress")
    if blow.critical or blow.amount >= sheet.hp:
        on_sheet(play, character, *NUMBERS)


def on_loads(play: Play, job: Job) -> None:
    """How full the containers are, which everybody's items decide."""
    for character in job.members:
        on_sheet(play, character, "items")
