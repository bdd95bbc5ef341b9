"""The tools that every table has, as a rule set that runs beside the game."""

from games.rules.ruleset import RuleSet
from games.rules.tools import clocks, messages, notes, rolls
from games.rules.tools.redaction import redact
from games.rules.tools.state import Tools
from games.rules.tools.view import view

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
