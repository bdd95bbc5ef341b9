"""Typing on a paper, even after the GM has collected it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import Story, listing
from games.zero.rules import legends, tales
from games.zero.rules.exercises import CLOSED, OnExercise
from games.zero.rules.moves import LateWords
from games.zero.rules.papers import Exercise, Late, Paper, Passage, Tale, may_read, paper_key
from games.zero.rules.state import Zero

PAPER_LIMIT = 1500


def _paper(exercise: Exercise, context: MoveContext) -> Paper:
    found = exercise.paper_of(context.seat)
    if found is None:
        raise Refusal(f"This exercise began without {context.name}. They join the next one.")
    return found


def _not_theirs(context: MoveContext) -> Refusal:
    return Refusal(f"{context.name} has a draft of their own, which only they can change.")


class Write(LateWords):
    """Any of a paper's writers may send it, because the scribe can change in mid-sentence."""

    op = "zero.write"
    who = Who.ANYONE
    undoable = False

    # The round of writing.
    exercise: int
    text: Annotated[Story, Field(max_length=PAPER_LIMIT, title="The story")]
    # Hand it in, take it back, or neither.
    done: bool | None = None

    def _draft(self, state: Zero, context: MoveContext) -> Paper | None:
        if state.exercise is None or state.exercise.number != self.exercise:
            return None
        paper = _paper(state.exercise, context)
        if not may_read(paper, context.sender):
            raise _not_theirs(context)
        return paper

    def _collected(self, state: Zero, context: MoveContext) -> tuple[Passage, Tale | None]:
        for passage, tale in tales.closed(state):
            if passage.round and passage.round == self.exercise and context.seat in passage.by:
                if (
                    passage.text
                    and (not tale or tale.secret)
                    and context.sender not in passage.readers
                ):
                    raise _not_theirs(context)
                return passage, tale
        raise Refusal(CLOSED)

    def stored(self, state: Zero, context: MoveContext) -> Mapping[str, object]:
        return {"text": (self._draft(state, context) or self._collected(state, context)[0]).text}

    def apply(self, state: Zero, context: MoveContext) -> None:
        paper = self._draft(state, context)
        if paper is None:
            self._amend(state, context, *self._collected(state, context))
            return
        if paper.text != self.text:
            paper.text, paper.typist, paper.gm = self.text, context.sender, context.party.chair
        if self.done is not None and paper.scribe == context.seat:
            paper.done = self.done

    def _amend(
        self, state: Zero, context: MoveContext, passage: Passage, tale: Tale | None
    ) -> None:
        if passage.text == self.text:
            return
        state.late[passage.key] = Late(text=self.text, typist=context.sender)
        if tale is None or tale.secret:
            return
        legends.retell(state, context, tale.about)
        if not passage.text:
            names = listing(state.everyone()[number].name for number in tale.about)
            context.say(f"A late story about {names} has come in.", concerns=[context.party.chair])


class TakePen(OnExercise):
    op = "zero.take_pen"
    who = Who.ANYONE

    def apply(self, state: Zero, context: MoveContext) -> None:
        _paper(self.target(state), context).scribe = context.seat


def resume(state: Zero, chair: int) -> None:
    """Put late words back on their papers, when an undo has opened their round again."""
    if exercise := state.exercise:
        for paper in exercise.papers.values():
            if late := state.late.pop(paper_key(exercise.number, paper.writers), None):
                paper.text, paper.typist, paper.gm = late.text, late.typist, paper.gm or chair


MOVES: list[type[Move[Zero]]] = [Write, TakePen]
