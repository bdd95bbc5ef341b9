"""Zero Commitment RPG, by Benjamin Tucker."""

from games.engine.ruleset import RuleSet
from games.zero.rules import (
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
from games.zero.rules.redaction import redact
from games.zero.rules.seating import reseat
from games.zero.rules.state import Zero
from games.zero.screens.main import view
from games.zero.screens.recap import recap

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
