"""Registers EZ One-Shot's rule set."""

from games.engine.ruleset import RuleSet
from games.ez.rules import challenges, preparation, questions, scenes, story, tokens, votes
from games.ez.rules.premises import ADVENTURES, SAVED, Preparation
from games.ez.rules.seating import reseat
from games.ez.rules.state import Ez
from games.ez.screens.cast import pieces
from games.ez.screens.main import view
from games.ez.screens.recap import recap
from games.ez.screens.shelf import SHELF
from games.pictures.rules.markers import PIECES
from games.stories.rules.collection import COLLECTIONS
from games.stories.screens.hooks import HOOKS
from games.table.commit.registry import REGISTRY

EZ = RuleSet(
    key="ez",
    title="EZ One-Shot",
    blurb="A story in one evening, with nothing to learn. A few questions, one die, three tokens.",
    stylesheet="games/ez/ez.css",
    state=Ez,
    moves=[
        *preparation.MOVES,
        *questions.MOVES,
        *challenges.MOVES,
        *votes.MOVES,
        *scenes.MOVES,
        *story.MOVES,
        *tokens.MOVES,
    ],
    setup=Ez,
    reseat=reseat,
    view=view,
    recap=recap,
    is_over=lambda state: state.phase == "ended",
    keepsakes={SAVED: Preparation},
)


def register() -> None:
    REGISTRY.add_game(EZ)
    COLLECTIONS[EZ.key] = ADVENTURES
    HOOKS[EZ.key] = SHELF
    PIECES[EZ.key] = pieces
