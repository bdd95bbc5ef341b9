"""What the game's moves have in common."""

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.zero.rules.state import Character, Zero


class InGame(Move[Zero]):
    """A move that is refused once the game is over. It is the GM's, unless it says otherwise."""

    who = Who.GM

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        if state.phase == "ended":
            return "This story has ended. Start a new game to play on in the same world."
        return None


class LateWords(InGame):
    """Typed text, which is accepted however late it arrives, even after the game has ended."""

    timeless = True

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        return None


class OnCharacter(InGame):
    """Something that a character's own player may do, and so may the GM."""

    who = Who.ANYONE

    character: int

    def target(self, state: Zero, context: MoveContext) -> Character:
        found = state.everyone().get(self.character)
        if found is None:
            raise Refusal("That character is no longer in the game.")
        if found.seat != context.seat and not context.viewer.is_gm:
            raise Refusal(f"Only {found.name}’s player or the GM can do that.")
        return found

    def active(self, state: Zero, context: MoveContext) -> Character:
        character = self.target(state, context)
        check_in_play(character, context)
        return character


def owner(character: Character, context: MoveContext) -> list[int]:
    """Whom an entry about a character concerns: their player, if somebody else made it."""
    return [character.seat] * (character.seat != context.sender)


def check_in_play(character: Character, context: MoveContext) -> None:
    if not character.in_play:
        raise Refusal(f"{character.name} has left the story. Their player chooses how to play on.")
    for part in ("traits", "fate", "role"):
        context.rely("cast", character.seat, part)
