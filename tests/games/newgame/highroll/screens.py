from games.engine.people import Party
from games.engine.recap import RecapSection
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext

from .rules import HighRoll, Roll


def _scores(state: HighRoll, party: Party) -> tuple[str, ...]:
    best_first = sorted(state.rolls.items(), key=lambda roll: -roll[1])
    return tuple(f"{party.name(seat)}: {value}" for seat, value in best_first)


def view(state: HighRoll, context: ViewContext) -> Layout:
    board = Leaf("scores", "games/highroll/play.html:scores", _scores(state, context.party))
    may_roll = Roll.why_not(state, context.viewer) is None
    button = (Leaf("roll", "games/highroll/play.html:roll"),) if may_roll else ()
    return Layout(stage=(*context.result, board), dock=button)


def recap(state: HighRoll, party: Party) -> list[RecapSection]:
    return [RecapSection("Scores", _scores(state, party))]
