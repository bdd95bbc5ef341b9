"""Before play: choosing, writing and saving a premise."""

import re
from typing import Annotated

from pydantic import Field

from games.rules.commands import Move, Who
from games.rules.ez.premises import SAVED, Premise, Preparation, Secret, ready_made, saved
from games.rules.ez.state import Ez
from games.rules.people import Viewer
from games.rules.play import Play
from games.rules.refusal import Refusal
from games.rules.text import LINE_LIMIT, Line, Name, OptionalName, Story

MOST_QUESTIONS = 8
MOST_SAVED = 100


class Preparing(Move[Ez]):
    who = Who.GM

    @classmethod
    def barred(cls, state: Ez, viewer: Viewer) -> str | None:
        return (
            None if state.phase == "preparing" else "The premise is set: the questions have begun."
        )


def _adopt(state: Ez, play: Play, preparation: Preparation) -> None:
    if state.premise != preparation.told:
        play.say(f"Tonight's story: {preparation.told.title}.")
    state.premise, state.secrets[play.sender] = preparation.told, preparation.secret


class Choose(Preparing):
    op = "ez.choose"

    premise: Line
    own: bool = False

    def apply(self, state: Ez, play: Play) -> None:
        library = saved(play.shelf(SAVED)) if self.own else ready_made()
        if self.premise not in library:
            raise Refusal("That premise is no longer on the list. Choose another.")
        _adopt(state, play, library[self.premise])


def _questions(text: str, which: str) -> tuple[str, ...]:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_QUESTIONS:
        raise Refusal(f"{which} has {len(lines)} questions: the most is {MOST_QUESTIONS}.")
    if any(len(line) > LINE_LIMIT for line in lines):
        raise Refusal(
            f"{which} has a question of over {LINE_LIMIT} characters. Put one on each line."
        )
    neighbour = re.compile(r"\{\s*(left|right)\s*\}", re.IGNORECASE)
    return tuple(neighbour.sub(lambda found: f"{{{found[1].lower()}}}", line) for line in lines)


class Write(Preparing):
    op = "ez.write"

    title: Name
    genre: OptionalName = ""
    setting: Story = ""
    premise: Story = ""
    problem: Annotated[Story, Field(title="The central problem")] = ""
    notes: Story = ""
    name_question: Annotated[Line, Field(title="The name question")]
    specialty_question: Annotated[Line, Field(title="The specialty question")]
    alone: Annotated[Story, Field(title="Round one")] = ""
    together: Annotated[Story, Field(title="Round two")] = ""
    # Also keep it for another evening, under its title.
    save: bool = False

    def apply(self, state: Ez, play: Play) -> None:
        told = Premise(
            **self.model_dump(include=set(Premise.model_fields) - {"alone", "together"}),
            alone=_questions(self.alone, "Round one"),
            together=_questions(self.together, "Round two"),
        )
        preparation = Preparation(told=told, secret=Secret(problem=self.problem, notes=self.notes))
        _adopt(state, play, preparation)
        if self.save:
            if len({self.title, *(each.key for each in play.shelf(SAVED))}) > MOST_SAVED:
                raise Refusal(f"You have {MOST_SAVED} saved premises. Forget one first.")
            play.keep(SAVED, self.title, preparation, private=True)


class Forget(Preparing):
    op = "ez.forget"

    premise: Line

    def apply(self, state: Ez, play: Play) -> None:
        for keepsake in play.shelf(SAVED):
            if keepsake.key == self.premise:
                play.discard(keepsake)


class Note(Move[Ez]):
    """The GM's hidden problem and notes, which can change at any time."""

    op = "ez.note"
    who = Who.GM
    personal = True

    problem: Annotated[Story, Field(title="The central problem")] = ""
    notes: Story = ""

    def apply(self, state: Ez, play: Play) -> None:
        state.secrets[play.sender] = Secret(problem=self.problem, notes=self.notes)


MOVES: list[type[Move[Ez]]] = [Choose, Write, Forget, Note]
