"""High Roll: everyone rolls a d20, once."""

from pydantic import Field

from games.engine.commands import Move, StrictModel, Who
from games.engine.context import MoveContext
from games.engine.people import Party, Viewer
from games.engine.recap import RecapSection
from games.engine.regions import Layout, Leaf
from games.engine.ruleset import RuleSet
from games.engine.view_context import ViewContext


class HighRoll(StrictModel):
    rolls: dict[int, int] = Field(default_factory=dict)


class Roll(Move[HighRoll]):
    op = "highroll.roll"
    who = Who.PLAYER

    @classmethod
    def state_error(cls, state: HighRoll, viewer: Viewer) -> str | None:
        return "You have rolled already." if viewer.seat in state.rolls else None

    def apply(self, state: HighRoll, context: MoveContext) -> None:
        value = state.rolls[context.seat] = context.dice.one(20).value
        context.say(f"{context.name} rolled.", verdict=f"{value}.")


def scores(state: HighRoll, party: Party) -> tuple[str, ...]:
    best_first = sorted(state.rolls.items(), key=lambda roll: -roll[1])
    return tuple(f"{party.name(seat)}: {value}" for seat, value in best_first)


def view(state: HighRoll, context: ViewContext) -> Layout:
    board = Leaf("scores", "games/highroll/play.html:scores", scores(state, context.party))
    may_roll = Roll.why_not(state, context.viewer) is None
    button = (Leaf("roll", "games/highroll/play.html:roll"),) if may_roll else ()
    return Layout(stage=(*context.result, board), dock=button)


HIGH_ROLL = RuleSet(
    key="highroll",
    title="High Roll",
    blurb="Settle who fetches the snacks.",
    state=HighRoll,
    moves=[Roll],
    setup=HighRoll,
    view=view,
    recap=lambda state, party: [RecapSection("Scores", scores(state, party))],
    # It has no secrets to leave out of a member's copy.
    redact=lambda state, reader: None,
)
