"""Messages to the table, whispers, and rolls typed in the same field."""

from typing import Annotated

from pydantic import Field

from games.engine.bidi import isolated
from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Person
from games.engine.refusal import Refusal
from games.engine.text import Line
from games.tools.rules import addressing, notation, rolls
from games.tools.rules.state import Tools

EVERYONE = 0

_HIDDEN_ROLLS: dict[str, rolls.SeenBy] = {
    "/gmroll": "me and the GM",
    "/gr": "me and the GM",
    "/blindroll": "the GM",
    "/br": "the GM",
}


class Send(Move[Tools]):
    op = "tools.send"
    who = Who.ANYONE

    text: Annotated[Line, Field(title="A message")]
    to: Annotated[int, Field(title="Who it is for")] = EVERYONE

    def apply(self, state: Tools, context: MoveContext) -> None:
        first, _, rest = self.text.partition(" ")
        word = first.lower()
        listener = None if self.to == EVERYONE else addressing.listener(context.party, self.to)
        if word in _HIDDEN_ROLLS:
            rolls.roll(state, context, rest, rolls.audience_for(_HIDDEN_ROLLS[word], context))
        elif notation.is_roll(self.text):
            rolls.roll(state, context, self.text, _between(context, listener) if listener else None)
        elif word in ("/w", "/whisper"):
            _whisper(context, *addressing.addressed(context.party, rest))
        elif addressing.resembles_a_command(context.party, self.text):
            raise Refusal(
                "That is not a command, but it looks like one, so nobody was sent it. "
                "Start with /roll, /gmroll, /blindroll or /w, or reword it."
            )
        elif listener:
            _whisper(context, listener, self.text)
        else:
            context.say(f"{isolated(context.name)}: {isolated(self.text)}", tone="speech")


def _between(context: MoveContext, listener: Person) -> set[int]:
    return {context.seat, context.sender, listener.seat}


def _whisper(context: MoveContext, listener: Person, text: str) -> None:
    said = f"{isolated(context.name)} whispers to {isolated(listener.name)}: {isolated(text)}"
    context.say(said, tone="speech", audience=_between(context, listener))


MOVES: list[type[Move[Tools]]] = [Send]
