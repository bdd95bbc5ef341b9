"""The Sheet panel: the way to spells and choices; abilities, notes, counters and spell slots."""

from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.job.screens.character import Character, SheetLink
from guild.sheet.screens import parts, selections


class NotesView(NamedTuple):
    character: int
    story: parts.Story
    hit_dice: tuple[parts.Pool, ...]


class RechargingView(NamedTuple):
    character: int
    counters: tuple[parts.Pool, ...]
    slots: tuple[parts.Pool, ...]


def panel(character: Character, base: str) -> Panel:
    return Panel(
        "job-sheet", "Sheet", (), deferred=partial(_regions, character.number, base, character)
    )


@memoised
def _regions(number: int, base: str, character: Character) -> tuple[Leaf, ...]:
    magic = character.magic
    notes = NotesView(number, parts.story(character.sheet), parts.hit_dice(character.numbers))
    recharging = RechargingView(number, character.counters, magic.slots if magic else ())
    link = SheetLink(number, base)
    ways = selections.invitation(
        base, number, character.sheet, rested=character.member.rest == "long"
    )
    return (
        Leaf(f"c{number}-invitation", "guild/sheet/choices.html:invitation", ways),
        Leaf(f"c{number}-stats", "guild/sheet/parts.html:stats", character.stats),
        Leaf(f"c{number}-story", "guild/job/upkeep.html:story", notes),
        Leaf(f"c{number}-recharging", "guild/job/upkeep.html:recharging", recharging),
        Leaf(f"c{number}-whole_sheet", "guild/job/upkeep.html:whole_sheet", link),
    )
