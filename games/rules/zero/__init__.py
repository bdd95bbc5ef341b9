"""Zero Commitment RPG, by Benjamin Tucker."""

from games.rules.ruleset import RuleSet
from games.rules.zero import (
    characters,
    ending,
    exercises,
    fights,
    legends,
    magic,
    rolls,
    twists,
    vitals,
    world,
    writing,
)
from games.rules.zero.recap import recap
from games.rules.zero.redaction import redact
from games.rules.zero.seating import reseat
from games.rules.zero.state import Zero
from games.rules.zero.view import view

_AREAS = (characters, rolls, twists, magic, vitals, fights, exercises, writing, ending, world)

ZERO = RuleSet(
    key="zero",
    title="Zero Commitment",
    blurb="Characters in a minute, a handful of dice, and a world that remembers them afterwards.",
    state=Zero,
    moves=[move for area in _AREAS for move in area.MOVES],
    setup=Zero,
    reseat=reseat,
    view=view,
    recap=recap,
    salvage=legends.salvage,
    is_over=lambda state: state.phase == "ended",
    redact=redact,
    keepsakes={world.LEGEND: world.Legend, world.LORE: world.Lore},
)
