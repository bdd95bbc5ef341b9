"""The tools that every table has, as a rule set that runs beside the game."""

from games.engine.ruleset import RuleSet
from games.pictures.rules import gallery, markers, moves
from games.pictures.screens import stills
from games.table.commit.registry import REGISTRY
from games.table.screens.recap import ILLUSTRATORS, Illustrator
from games.tools.actions.reveal import Reveal
from games.tools.rules import clocks, messages, notes, rolls
from games.tools.rules.state import Tools
from games.tools.screens.dice_page import DICE_PAGE
from games.tools.screens.main import view

TOOLS = RuleSet(
    key="tools",
    title="the table's tools",
    blurb="",
    panel_stylesheet="games/tools/panels.css",
    state=Tools,
    moves=[
        *rolls.MOVES,
        *messages.MOVES,
        *clocks.MOVES,
        *notes.MOVES,
        *moves.MOVES,
        *markers.MOVES,
    ],
    setup=Tools,
    view=view,
    recap=lambda state, party: [],
    between_games=gallery.file_away,
    sealed_between_games=(moves.Show.op, moves.PutAway.op),
    keepsakes={gallery.FILED: gallery.Filed},
)


def register() -> None:
    REGISTRY.add_rules(TOOLS)
    REGISTRY.add_commands([Reveal])
    REGISTRY.add_pages([DICE_PAGE])
    ILLUSTRATORS.add(Illustrator(stills.stills, stills.as_markdown))
