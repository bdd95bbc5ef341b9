"""A character's record: where they came from, and every correction to their sheet."""

from typing import NamedTuple

from games.engine.regions import Leaf, Region
from games.models.rows import fetch
from guild.campaign.selectors.loading import parsed
from guild.campaign.selectors.state import CharacterState
from guild.roster.rules.paper.changes import Changes

# The journal has any before these.
MOST_SHOWN = 50


class CorrectionView(NamedTuple):
    by: str
    downtime: int
    why: str
    changes: tuple[str, ...]


class Record(NamedTuple):
    from_paper: bool
    remarks: tuple[str, ...]
    # Newest first.
    corrections: tuple[CorrectionView, ...]


def record_of(character: CharacterState) -> Record:
    rows = fetch(
        'SELECT "by", downtime, why, changes FROM guild_correction WHERE character_id = %s'
        " ORDER BY number DESC LIMIT %s",
        character.id,
        MOST_SHOWN,
    )
    corrections = tuple(
        CorrectionView(by, downtime, why, tuple(c.told() for c in parsed(Changes, text).changes))
        for by, downtime, why, text in rows
    )
    return Record(character.from_paper, character.remarks, corrections)


def regions(record: Record) -> tuple[Region, ...]:
    if not (record.from_paper or record.corrections):
        return ()
    return (Leaf("guild-record", "guild/roster/character.html:record", record),)
