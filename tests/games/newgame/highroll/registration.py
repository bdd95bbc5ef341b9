from games.engine.ruleset import RuleSet
from games.table.commit.registry import REGISTRY

from . import rules, screens

HIGH_ROLL = RuleSet(
    key="highroll",
    title="High Roll",
    blurb="Settle who fetches the snacks.",
    state=rules.HighRoll,
    moves=[rules.Roll],
    setup=rules.HighRoll,
    view=screens.view,
    recap=screens.recap,
)


def register() -> None:
    REGISTRY.add_game(HIGH_ROLL)
