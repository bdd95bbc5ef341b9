from pydantic import Field

from games.engine.audience import Public
from games.engine.commands import Move, StrictModel, Who
from games.engine.context import MoveContext
from games.engine.people import Viewer


class HighRoll(StrictModel):
    rolls: Public[dict[int, int]] = Field(default_factory=dict)


class Roll(Move[HighRoll]):
    op = "highroll.roll"
    who = Who.PLAYER

    @classmethod
    def state_error(cls, state: HighRoll, viewer: Viewer) -> str | None:
        return "You have rolled already." if viewer.seat in state.rolls else None

    def apply(self, state: HighRoll, context: MoveContext) -> None:
        value = state.rolls[context.seat] = context.dice.one(20).value
        context.say(f"{context.name} rolled.", verdict=f"{value}.")
