"""EZ One-Shot, by Robin D. Laws."""

from games.rules.ez import challenges, preparation, questions, story, tokens, votes
from games.rules.ez.premises import SAVED, Preparation
from games.rules.ez.recap import recap
from games.rules.ez.redaction import redact
from games.rules.ez.seating import reseat
from games.rules.ez.state import Ez
from games.rules.ez.view import view
from games.rules.ruleset import RuleSet

EZ = RuleSet(
    key="ez",
    title="EZ One-Shot",
    blurb="A story in one evening, with nothing to learn. A few questions, one die, three tokens.",
    state=Ez,
    moves=[
        *preparation.MOVES,
        *questions.MOVES,
        *challenges.MOVES,
        *votes.MOVES,
        *story.MOVES,
        *tokens.MOVES,
    ],
    setup=Ez,
    reseat=reseat,
    view=view,
    recap=recap,
    is_over=lambda state: state.phase == "ended",
    redact=redact,
    keepsakes={SAVED: Preparation},
)
