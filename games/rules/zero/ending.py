"""Leaving the story: last words, playing on, fates, epilogues and the end."""

from typing import Annotated, Literal

from pydantic import Field

from games.rules.commands import Move
from games.rules.keepsakes import Keepsake
from games.rules.people import Party
from games.rules.play import Play
from games.rules.refusal import Refusal
from games.rules.text import Line, Name, OptionalName, Story
from games.rules.zero import ideas, world
from games.rules.zero.moves import InGame, OnCharacter
from games.rules.zero.state import DIED, Character, Zero
from games.rules.zero.tales import public_stories

EPILOGUE_LIMIT = 1000
UNDECIDED = "unknown"


def fate_of(character: Character) -> str:
    return ideas.people().fates[character.fate] if character.fate else ""


def legend(state: Zero, party: Party, character: Character) -> world.Legend:
    return world.Legend(
        name=character.name,
        player=party.name(character.seat),
        description=character.description,
        bonus=character.bonus,
        fate=fate_of(character),
        last_words=character.last_words,
        epilogue=character.epilogue,
        stories=public_stories(state, party, character.number),
    )


def salvage(state: Zero, party: Party) -> list[Keepsake]:
    """A game that is put away unfinished still leaves its characters to the world."""
    if not (state.scene or state.rolls):
        return []
    over = state.copied()
    _send_off(over)
    return [
        Keepsake(world.LEGEND, str(number), legend(over, party, character).model_dump_json())
        for number, character in over.everyone().items()
    ]


def _send_off(state: Zero) -> None:
    for character in state.everyone().values():
        character.fate, character.role = character.fate or UNDECIDED, ""


class Departed(OnCharacter):
    def departed(self, state: Zero, play: Play) -> Character:
        character = self.target(state, play)
        if not character.fate:
            raise Refusal(f"{character.name} is still alive and in the story.")
        play.rely("cast", character.seat, "fate")
        return character


class LastWords(Departed):
    op = "zero.last_words"

    words: Annotated[Line, Field(title="Last words")]

    def apply(self, state: Zero, play: Play) -> None:
        character = self.departed(state, play)
        if character.last_words != self.words:
            character.last_words = self.words
            play.say(f"The last words of {character.name}: “{self.words}”", tone="speech")


class PlayOn(Departed):
    op = "zero.play_on"

    role: Literal["ghost", "enemy"]
    name: Annotated[OptionalName, Field(title="The enemy’s name")] = ""

    def apply(self, state: Zero, play: Play) -> None:
        character = self.departed(state, play)
        if character.number in state.past:
            raise Refusal(f"{character.name}’s player has a new character now.")
        if self.role == "ghost" and character.fate != DIED:
            raise Refusal(f"{character.name} did not die, and so has no ghost.")
        if character.role == self.role:
            return
        character.role, player = self.role, play.party.name(character.seat)
        if self.role == "enemy":
            character.hurt, character.enemy_name = 0, self.name or f"{player}’s villain"
            play.say(f"{player} takes over an enemy: {character.enemy_name}.")
        else:
            play.say(f"{player} plays on as the ghost of {character.name}.")


class Depart(OnCharacter):
    op = "zero.depart"

    fate: Name

    def apply(self, state: Zero, play: Play) -> None:
        character = self.target(state, play)
        if self.fate not in ideas.people().fates:
            raise Refusal("Choose a fate from the list, and say the rest in the epilogue.")
        if character.fate == self.fate:
            return
        if character.fate == DIED:
            raise Refusal(f"{character.name} is dead. If that was a mistake, undo it.")
        character.fate = self.fate
        text = f"{character.name} {fate_of(character)}."
        play.say(text, verdict="Farewell.", tone="bad" if self.fate == DIED else "plain")


class WriteEpilogue(OnCharacter):
    op = "zero.epilogue"

    epilogue: Annotated[Story, Field(max_length=EPILOGUE_LIMIT)]

    def apply(self, state: Zero, play: Play) -> None:
        self.target(state, play).epilogue = self.epilogue


class SetEnding(InGame):
    op = "zero.set_ending"

    ending: bool

    def apply(self, state: Zero, play: Play) -> None:
        if self.ending == (state.phase == "ending"):
            return
        state.phase = "ending" if self.ending else "playing"
        play.say(
            "The end is near. Give every character a fate and an epilogue."
            if self.ending
            else "The story is not over after all."
        )


class End(InGame):
    op = "zero.end"
    undoable = False

    def apply(self, state: Zero, play: Play) -> None:
        if state.phase != "ending":
            raise Refusal("Begin the ending first, so that everyone can choose a fate.")
        if state.exercise:
            raise Refusal("Close the story exercise first, so that its writing is kept.")
        _send_off(state)
        for part in ("cast", "past", "tales"):
            play.rely(part)
        for character in state.everyone().values():
            play.keep(world.LEGEND, str(character.number), legend(state, play.party, character))
        state.phase, state.boss, state.contest, state.spotlight = "ended", None, None, None
        state.plans, state.rolls, state.twists = {}, {}, {}
        play.say("Every character passes into the world’s chronicle.", verdict="The end.")


MOVES: list[type[Move[Zero]]] = [LastWords, PlayOn, Depart, WriteEpilogue, SetEnding, End]
