"""Messages to the table, whispers, and rolls typed in the same field."""

from typing import Annotated

from pydantic import Field

from games.rules import notation
from games.rules.commands import Move, Who
from games.rules.people import Party, Person
from games.rules.play import Play
from games.rules.refusal import Refusal
from games.rules.text import Line
from games.rules.tools import rolls
from games.rules.tools.state import Tools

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

    def apply(self, state: Tools, play: Play) -> None:
        first, _, rest = self.text.partition(" ")
        word = first.lower()
        listener = None if self.to == EVERYONE else play.party.person(self.to)
        if word in _HIDDEN_ROLLS:
            rolls.roll(state, play, rest, rolls.audience_for(_HIDDEN_ROLLS[word], play))
        elif notation.is_roll(self.text):
            rolls.roll(state, play, self.text, _between(play, listener) if listener else None)
        elif word in ("/w", "/whisper"):
            _whisper(play, *_addressed(play.party, rest))
        elif word.startswith("/") and word[1:2].isalpha():
            # A mistyped whisper must not go to the whole table.
            raise Refusal(f"{first} is not a command. Use /roll, /gmroll, /blindroll or /w.")
        elif listener:
            _whisper(play, listener, self.text)
        else:
            play.say(f"{play.name}: {self.text}", tone="speech")


def _between(play: Play, listener: Person) -> set[int]:
    return {play.seat, play.sender, listener.seat}


def _whisper(play: Play, listener: Person, text: str) -> None:
    heard_by = _between(play, listener)
    play.say(f"{play.name} whispers to {listener.name}: {text}", tone="speech", audience=heard_by)


def _addressed(party: Party, text: str) -> tuple[Person, str]:
    """The person whose name starts the text, and the rest of it."""
    names = {"gm": party.seated[party.chair]} | {p.name.casefold(): p for p in party.ring}
    words = text.split()
    for length in range(len(words) - 1, 0, -1):
        if person := names.get(" ".join(words[:length]).casefold()):
            return person, " ".join(words[length:])
    raise Refusal("After /w, give a name as it is at the table, or GM, and then your message.")


MOVES: list[type[Move[Tools]]] = [Send]
