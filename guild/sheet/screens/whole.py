"""Every part of a sheet together, for a page of its own."""

from typing import NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition.attacks import Attack
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.sheet.screens import parts
from guild.sheet.screens.pack import PackView, pack_view


class SheetView(NamedTuple):
    vitals: parts.Vitals
    stats: parts.Stats
    attacks: tuple[Attack, ...]
    magic: parts.Magic | None
    # Hit dice, and then counters.
    pools: tuple[parts.Pool, ...]
    harm: parts.Harm
    pack: PackView
    story: parts.Story


def sheet_view(numbers: Numbers) -> SheetView:
    sheet = numbers.sheet
    return SheetView(
        vitals=parts.vitals(numbers),
        stats=parts.stats(numbers),
        attacks=parts.carried_attacks(numbers),
        magic=parts.magic(numbers),
        pools=parts.hit_dice(numbers) + parts.counters(sheet),
        harm=parts.harm(numbers),
        pack=pack_view(sheet.items, sheet.tokens_carried, numbers.capacity),
        story=parts.story(sheet),
    )


@memoised
def whole_sheet(character: int, sheet: Sheet) -> SheetView:
    """`character` is there so that each one's view is remembered separately."""
    return sheet_view(Numbers(sheet))
