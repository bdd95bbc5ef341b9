"""The tools that every table has, as a rule set that runs beside the game."""

from games.engine.ruleset import RuleSet
from games.tools.rules import clocks, messages, notes, rolls
from games.tools.rules.redaction import redact
from games.tools.rules.state import Tools
from games.tools.screens.main import view

TOOLS = RuleSet(
    key="tools",
    title="the table's tools",
    blurb="",
    state=Tools,
    moves=[*rolls.MOVES, *messages.MOVES, *clocks.MOVES, *notes.MOVES],
    setup=Tools,
    view=view,
    recap=lambda state, party: [],
    redact=redact,
)
