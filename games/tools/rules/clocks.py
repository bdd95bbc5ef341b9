"""Progress clocks: something that is coming, a segment at a time."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalName, count
from games.tools.rules.state import Clock, Segments, Tools

MOST_CLOCKS = 12


class StartClock(Move[Tools]):
    op = "tools.start_clock"
    who = Who.GM

    name: Annotated[Name, Field(title="The clock's name")]
    segments: Segments

    @classmethod
    def state_error(cls, state: Tools, viewer: Viewer) -> str | None:
        if len(state.clocks) >= MOST_CLOCKS:
            return f"There are {MOST_CLOCKS} clocks already. Remove one first."
        return None

    def apply(self, state: Tools, context: MoveContext) -> None:
        state.clocks[context.number] = Clock(name=self.name, segments=self.segments)
        context.say(f"A clock starts: {self.name}, with {count(self.segments, 'segment')}.")


class SetClock(Move[Tools]):
    op = "tools.set_clock"
    who = Who.GM

    clock: int
    filled: NonNegativeInt

    def apply(self, state: Tools, context: MoveContext) -> None:
        clock = state.clocks.get(self.clock)
        if clock is None:
            raise Refusal("That clock has been removed.")
        if self.filled > clock.segments:
            raise Refusal(f"That clock has only {clock.segments} segments.")
        if self.filled == clock.filled:
            return
        clock.filled = self.filled
        if clock.filled == clock.segments:
            context.say(f"{clock.name}: the clock is full.", verdict="Time’s up.", tone="mixed")
        else:
            context.say(f"{clock.name}: {clock.filled} of {clock.segments}.")


class RemoveClock(Move[Tools]):
    op = "tools.remove_clock"
    who = Who.GM

    clock: int = 0
    # In place of its number, which the scene that started it never learns.
    name: OptionalName = ""

    def apply(self, state: Tools, context: MoveContext) -> None:
        named = [number for number, each in state.clocks.items() if each.name == self.name]
        if clock := state.clocks.pop(self.clock or max(named, default=0), None):
            context.say(f"A clock is put away: {clock.name}.")


MOVES: list[type[Move[Tools]]] = [StartClock, SetClock, RemoveClock]
