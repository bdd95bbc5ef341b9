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


class _OnClock(Move[Tools]):
    who = Who.GM

    clock: int = 0
    # In place of its number, which the scene that started it never learns.
    name: OptionalName = ""

    def number_in(self, state: Tools) -> int:
        named = [number for number, each in state.clocks.items() if each.name == self.name]
        return self.clock or max(named, default=0)


class SetClock(_OnClock):
    op = "tools.set_clock"

    # None is one more, for a game's follow-up, which cannot see the dial.
    filled: NonNegativeInt | None = None

    def apply(self, state: Tools, context: MoveContext) -> None:
        clock = state.clocks.get(self.number_in(state))
        if clock is None:
            raise Refusal("That clock has been removed.")
        filled = clock.filled + 1 if self.filled is None else self.filled
        if filled > clock.segments:
            raise Refusal(f"That clock has only {clock.segments} segments.")
        if filled == clock.filled:
            return
        clock.filled = filled
        if clock.filled == clock.segments:
            context.say(f"{clock.name}: the clock is full.", verdict="Time’s up.", tone="mixed")
        else:
            context.say(f"{clock.name}: {clock.filled} of {clock.segments}.")


class RemoveClock(_OnClock):
    op = "tools.remove_clock"

    def apply(self, state: Tools, context: MoveContext) -> None:
        if clock := state.clocks.pop(self.number_in(state), None):
            context.say(f"A clock is put away: {clock.name}.")


MOVES: list[type[Move[Tools]]] = [StartClock, SetClock, RemoveClock]
