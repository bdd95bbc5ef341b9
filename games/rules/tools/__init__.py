"""The tools that every table has, as a rule set that runs beside the game."""

from games.rules.commands import Shape
from games.rules.regions import Layout
from games.rules.ruleset import RuleSet


class Tools(Shape):
    pass


TOOLS = RuleSet(
    key="tools",
    title="the table's tools",
    blurb="",
    state=Tools,
    moves=[],
    setup=Tools,
    reseat=lambda state, party: None,
    view=lambda state, sight: Layout(),
    recap=lambda state, party: [],
    is_over=lambda state: False,
)
