"""Leaving the story: last words, playing on, fates, epilogues and the end."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from games.engine.commands import Move
from games.engine.context import Play
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalLine, OptionalName, Story
from games.zero.rules import fights, ideas, legends, world
from games.zero.rules.legends import fate_of, legend
from games.zero.rules.moves import InGame, LateWords, OnCharacter, owner
from games.zero.rules.state import DIED, Character, Zero

EPILOGUE_LIMIT = 1000


class Departed(OnCharacter):
    def departed(self, state: Zero, play: Play) -> Character:
        character = self.target(state, play)
        if not character.fate:
            raise Refusal(f"{character.name} is still alive and in the story.")
        play.rely("cast", character.seat, "fate")
        return character


def announce(play: Play, character: Character, text: str, notes: Iterable[str] = ()) -> None:
    """Say what becomes of a departed character, under any last words that are still unheard."""
    if not (character.unspoken and character.parting_words):
        play.say(text, notes=notes)
        return
    character.unspoken = False
    text = f"The last words of {character.name}. {text}".strip()
    play.say(text, verdict=f"“{character.last_words}”", notes=notes)


class LastWords(Departed, LateWords):
    op = "zero.last_words"

    words: Annotated[OptionalLine, Field(title="Last words")]
    # Otherwise they are only saved, as they are typed.
    aloud: bool = True

    def stored(self, state: Zero, play: Play) -> Mapping[str, object]:
        return {"words": self.departed(state, play).last_words}

    def apply(self, state: Zero, play: Play) -> None:
        character = self.departed(state, play)
        if self.aloud and not self.words:
            raise Refusal("Type some last words first, or just say them out loud.")
        if character.last_words != self.words:
            character.last_words, character.unspoken = self.words, bool(self.words)
            legends.amend(state, play, character.number, last_words=self.words)
        if self.aloud and character.unspoken:
            announce(play, character, "")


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
            announce(play, character, f"{player} takes over an enemy: {character.enemy_name}.")
        else:
            announce(play, character, f"{player} plays on as the ghost of {character.name}.")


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
        play.say(
            text,
            verdict="Farewell.",
            tone="bad" if self.fate == DIED else "plain",
            notes=fights.withdraw(state, play.party),
            concerns=owner(character, play),
        )


class WriteEpilogue(OnCharacter, LateWords):
    op = "zero.epilogue"

    epilogue: Annotated[Story, Field(max_length=EPILOGUE_LIMIT)]

    def stored(self, state: Zero, play: Play) -> Mapping[str, object]:
        return {"epilogue": self.target(state, play).epilogue}

    def apply(self, state: Zero, play: Play) -> None:
        character = self.target(state, play)
        if character.epilogue != self.epilogue:
            character.epilogue = self.epilogue
            legends.amend(state, play, character.number, epilogue=self.epilogue)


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
            else "The story is not over after all.",
            concerns=[each.seat for each in state.present(play.party)],
        )


class End(InGame):
    op = "zero.end"
    undoable = False

    def apply(self, state: Zero, play: Play) -> None:
        if state.phase != "ending":
            raise Refusal("Begin the ending first, so that everyone can choose a fate.")
        if state.exercise:
            raise Refusal("Close the story exercise first, so that its writing is kept.")
        legends.send_off(state)
        state.credits = {p.seat: p.name for p in (*play.party.ring, *play.party.departed)}
        for part in ("cast", "past", "tales", "late"):
            play.rely(part)
        for character in state.everyone().values():
            play.keep(world.LEGEND, str(character.number), legend(state, play.party, character))
        state.phase, state.boss, state.contest, state.spotlight = "ended", None, None, None
        state.plans, state.rolls, state.twists, state.telling = {}, {}, {}, ""
        play.say("Every character passes into the world’s chronicle.", verdict="The end.")


MOVES: list[type[Move[Zero]]] = [LastWords, PlayOn, Depart, WriteEpilogue, SetEnding, End]
