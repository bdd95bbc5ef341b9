"""Leaving the story: last words, playing on, fates, epilogues and the end."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalLine, OptionalName, Story
from games.zero.rules import fights, ideas, legends, scenes
from games.zero.rules.legends import fate_of
from games.zero.rules.moves import InGame, LateWords, OnCharacter, owner
from games.zero.rules.state import DIED, Character, Zero

EPILOGUE_LIMIT = 1000


class Departed(OnCharacter):
    def departed(self, state: Zero, context: MoveContext) -> Character:
        character = self.target(state, context)
        if not character.fate:
            raise Refusal(f"{character.name} is still alive and in the story.")
        context.rely("cast", character.seat, "fate")
        return character


def announce(
    context: MoveContext, character: Character, text: str, notes: Iterable[str] = ()
) -> None:
    """Say what becomes of a departed character, under any last words that are still unheard."""
    if not (character.unspoken and character.parting_words):
        context.say(text, notes=notes)
        return
    character.unspoken = False
    text = f"The last words of {character.name}. {text}".strip()
    context.say(text, verdict=f"“{character.last_words}”", notes=notes)


class LastWords(Departed, LateWords):
    op = "zero.last_words"

    words: Annotated[OptionalLine, Field(title="Last words")]
    # Otherwise they are only saved, as they are typed.
    aloud: bool = True

    def stored(self, state: Zero, context: MoveContext) -> Mapping[str, object]:
        return {"words": self.departed(state, context).last_words}

    def apply(self, state: Zero, context: MoveContext) -> None:
        character = self.departed(state, context)
        if self.aloud and not self.words:
            raise Refusal("Type some last words first, or just say them out loud.")
        if character.last_words != self.words:
            character.last_words, character.unspoken = self.words, bool(self.words)
            legends.amend(state, context, character.number, last_words=self.words)
        if self.aloud and character.unspoken:
            announce(context, character, "")


class PlayOn(Departed):
    op = "zero.play_on"

    role: Literal["ghost", "enemy"]
    name: Annotated[OptionalName, Field(title="The enemy’s name")] = ""

    @staticmethod
    def ghost_error(character: Character) -> str | None:
        if character.fate != DIED:
            return f"{character.name} did not die, and so has no ghost."
        return None

    def apply(self, state: Zero, context: MoveContext) -> None:
        character = self.departed(state, context)
        if character.number in state.past:
            raise Refusal(f"{character.name}’s player has a new character now.")
        if self.role == "ghost" and (reason := self.ghost_error(character)):
            raise Refusal(reason)
        if character.role == self.role:
            return
        character.role, player = self.role, context.party.name(character.seat)
        if self.role == "enemy":
            character.hurt, character.enemy_name = 0, self.name or f"{player}’s villain"
            announce(context, character, f"{player} takes over an enemy: {character.enemy_name}.")
        else:
            announce(context, character, f"{player} plays on as the ghost of {character.name}.")


class Depart(OnCharacter):
    op = "zero.depart"

    fate: Name

    @staticmethod
    def character_error(character: Character) -> str | None:
        if character.fate == DIED:
            return f"{character.name} is dead. If that was a mistake, undo it."
        return None

    def apply(self, state: Zero, context: MoveContext) -> None:
        character = self.target(state, context)
        if self.fate not in ideas.people().fates:
            raise Refusal("Choose a fate from the list, and say the rest in the epilogue.")
        if character.fate == self.fate:
            return
        if reason := self.character_error(character):
            raise Refusal(reason)
        instead = "Instead, " if character.fate else ""
        character.fate = self.fate
        text = f"{instead}{character.name} {fate_of(character)}."
        context.say(
            text,
            verdict="Farewell.",
            tone="bad" if self.fate == DIED else "plain",
            notes=fights.withdraw(state, context.party),
            concerns=owner(character, context),
        )


class WriteEpilogue(OnCharacter, LateWords):
    op = "zero.epilogue"

    epilogue: Annotated[Story, Field(max_length=EPILOGUE_LIMIT)]

    def stored(self, state: Zero, context: MoveContext) -> Mapping[str, object]:
        return {"epilogue": self.target(state, context).epilogue}

    def apply(self, state: Zero, context: MoveContext) -> None:
        character = self.target(state, context)
        if character.epilogue != self.epilogue:
            character.epilogue = self.epilogue
            legends.amend(state, context, character.number, epilogue=self.epilogue)


class SetEnding(InGame):
    op = "zero.set_ending"

    ending: bool

    def apply(self, state: Zero, context: MoveContext) -> None:
        if self.ending == (state.phase == "ending"):
            return
        state.phase = "ending" if self.ending else "playing"
        context.say(
            "The end is near. Give every character a fate and an epilogue."
            if self.ending
            else "The story is not over after all.",
            concerns=[each.seat for each in state.present(context.party)],
        )


class End(InGame):
    op = "zero.end"
    undoable = False

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        if state.phase == "playing":
            return "Begin the ending first, so that everyone can choose a fate."
        if state.exercise:
            return "Close the story exercise first, so that its writing is kept."
        return super().state_error(state, viewer)

    def apply(self, state: Zero, context: MoveContext) -> None:
        legends.send_off(state)
        state.credits = {p.seat: p.name for p in (*context.party.ring, *context.party.departed)}
        for part in ("cast", "past", "tales", "late", "played"):
            context.rely(part)
        context.kept += legends.remembered(state, context.party)
        scenes.end_clocks(state, context, lasting=True)
        context.then("pictures.put_away")
        state.phase, state.boss, state.contest, state.spotlight = "ended", None, None, None
        state.plans, state.rolls, state.twists, state.telling = {}, {}, {}, ""
        context.say("Every character passes into the world’s chronicle.", verdict="The end.")


MOVES: list[type[Move[Zero]]] = [LastWords, PlayOn, Depart, WriteEpilogue, SetEnding, End]
