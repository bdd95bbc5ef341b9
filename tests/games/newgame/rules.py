"""High Roll: everyone rolls a d20, once."""

from pydantic import Field

from games.engine.commands import Move, Shape, Who
from games.engine.context import Play
from games.engine.people import Party, Viewer
from games.engine.recap import Section
from games.engine.regions import Layout, Leaf
from games.engine.ruleset import RuleSet
from games.engine.view_context import Sight


class HighRoll(Shape):
    rolls: dict[int, int] = Field(default_factory=dict)


class Roll(Move[HighRoll]):
    op = "highroll.roll"
    who = Who.PLAYER

    @classmethod
    def barred(cls, state: HighRoll, viewer: Viewer) -> str | None:
        return "You have rolled already." if viewer.seat in state.rolls else None

    def apply(self, state: HighRoll, play: Play) -> None:
        value = state.rolls[play.seat] = play.dice.one(20).value
        play.say(f"{play.name} rolled.", verdict=f"{value}.")


def scores(state: HighRoll, party: Party) -> tuple[str, ...]:
    best_first = sorted(state.rolls.items(), key=lambda roll: -roll[1])
    return tuple(f"{party.name(seat)}: {value}" for seat, value in best_first)


def view(state: HighRoll, sight: Sight) -> Layout:
    board = Leaf("scores", "games/highroll/play.html:scores", scores(state, sight.party))
    may_roll = Roll.obstacle(state, sight.viewer) is None
    button = (Leaf("roll", "games/highroll/play.html:roll"),) if may_roll else ()
    return Layout(stage=(*sight.result, board), dock=button)


HIGH_ROLL = RuleSet(
    key="highroll",
    title="High Roll",
    blurb="Settle who fetches the snacks.",
    state=HighRoll,
    moves=[Roll],
    setup=HighRoll,
    view=view,
    recap=lambda state, party: [Section("Scores", scores(state, party))],
    # It has no secrets to leave out of a member's copy.
    redact=lambda state, reader: None,
)
