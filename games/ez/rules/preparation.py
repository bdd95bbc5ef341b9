"""Before play: choosing, writing and saving a premise."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.keepsakes import Keepsake
from games.engine.people import Viewer
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.text import LINE_LIMIT, Line, Name, OptionalLine, OptionalName, Story
from games.ez.rules.premises import (
    MOST_QUESTIONS,
    SAVED,
    Draft,
    HiddenNotes,
    Premise,
    Preparation,
    blank,
    ready_made,
    saved_under,
)
from games.ez.rules.state import Ez
from games.ez.rules.wording import match_answers

MOST_SAVED = 100


class Preparing(Move[Ez]):
    who = Who.GM

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return (
            None if state.phase == "preparing" else "The premise is set: the questions have begun."
        )


def _tonight(state: Ez, seat: int) -> Preparation | None:
    secret = state.secrets.get(seat, HiddenNotes())
    return Preparation(told=state.premise, secret=secret) if state.premise else None


def saved_copy(state: Ez, keepsakes: list[Keepsake], seat: int) -> tuple[str, Preparation] | None:
    """The saved premise that tonight's was chosen from or saved as, and its key."""
    tonight = _tonight(state, seat)
    if tonight is None:
        return None
    noted = state.saved_as.get(seat)
    key = noted or tonight.told.title
    copy = saved_under(keepsakes, key)
    return (key, copy) if copy and (noted or copy == tonight) else None


def _saved_copy(state: Ez, context: MoveContext) -> tuple[str, Preparation] | None:
    return saved_copy(state, context.keepsakes_of(SAVED), context.sender)


def _adopt(state: Ez, context: MoveContext, preparation: Preparation, saved_as: str | None) -> None:
    was, title = _tonight(state, context.sender), preparation.told.title
    state.premise, state.secrets[context.sender] = preparation.told, preparation.secret
    state.saved_as.pop(context.sender, None)
    if saved_as:
        state.saved_as[context.sender] = saved_as
    notes = ["Answers to questions that are no longer asked are set aside."] * match_answers(state)
    if was is None or was.told != preparation.told:
        context.say(f"Tonight's story: {title}.", notes=notes)
    elif was != preparation:
        context.say(f"Your problem and notes for {title} are changed.", audience=[context.sender])


def _check_no_notes_are_lost(state: Ez, context: MoveContext, title: str) -> None:
    """Ask before replacing an unsaved premise: a move that saves one cannot be undone."""
    tonight = _tonight(state, context.sender)
    if tonight is None or tonight.told.title == title:
        return
    if tonight not in ready_made().values() and not _saved_copy(state, context):
        raise NeedsConfirmation(
            f"What you wrote for {tonight.told.title} is not saved. Let it go?",
            "Let it go",
            discard=True,
        )


class Choose(Preparing):
    op = "ez.choose"

    premise: Line
    own: bool = False

    def apply(self, state: Ez, context: MoveContext) -> None:
        keepsakes = context.keepsakes_of(SAVED)
        chosen = (
            saved_under(keepsakes, self.premise) if self.own else ready_made().get(self.premise)
        )
        if chosen is None:
            raise Refusal("That premise is no longer on the list. Choose another.")
        # A second tap on a ready-made premise leaves the notes that were added to it.
        if self.own or chosen.told != state.premise or context.sender not in state.secrets:
            _adopt(state, context, chosen, self.premise if self.own else None)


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


class Writing(Preparing):
    """The form for a premise."""

    title: OptionalName = ""
    genre: OptionalName = ""
    setting: Story = ""
    premise: Story = ""
    problem: Annotated[Story, Field(title="The central problem")] = ""
    notes: Story = ""
    name_question: Annotated[OptionalLine, Field(title="The name question")] = ""
    specialty_question: Annotated[OptionalLine, Field(title="The specialty question")] = ""
    alone: Annotated[Story, Field(title="Round one")] = ""
    together: Annotated[Story, Field(title="Round two")] = ""
    # Also keep it for another evening, under its title.
    save: bool = False

    def stored(self, state: Ez, context: MoveContext) -> Mapping[str, object]:
        return vars(state.drafts.get(context.sender) or blank())


class KeepDraft(Writing):
    """A new premise, unfinished and private, as it is typed."""

    op = "ez.draft"

    def apply(self, state: Ez, context: MoveContext) -> None:
        state.drafts[context.sender] = Draft(**self.model_dump(include=set(Draft.model_fields)))


class Write(Writing):
    op = "ez.write"

    title: Name
    name_question: Annotated[Line, Field(title="The name question")]
    specialty_question: Annotated[Line, Field(title="The specialty question")]
    # It changes tonight's premise, and its saved copy too if the title stays.
    editing: bool = False
    # The sender has confirmed replacing a saved premise, or discarding unsaved writing.
    replace: bool = False
    discard: bool = False

    def stored(self, state: Ez, context: MoveContext) -> Mapping[str, object]:
        if not self.editing:
            return super().stored(state, context)
        copy = _saved_copy(state, context)
        edited = copy[1] if copy else _tonight(state, context.sender)
        return vars(Draft.of(edited.told, edited.secret)) if edited else {}

    def apply(self, state: Ez, context: MoveContext) -> None:
        told = Premise(
            **self.model_dump(include=set(Premise.model_fields) - {"alone", "together"}),
            alone=_questions(self.alone, "Round one"),
            together=_questions(self.together, "Round two"),
        )
        preparation = Preparation(
            told=told, secret=HiddenNotes(problem=self.problem, notes=self.notes)
        )
        key = self._save(state, context, preparation)
        if not self.editing:
            state.drafts.pop(context.sender, None)
        _adopt(state, context, preparation, key)

    def _save(self, state: Ez, context: MoveContext, preparation: Preparation) -> str | None:
        copy = _saved_copy(state, context) if self.editing else None
        held: Preparation | None
        if copy and copy[1].told.title == self.title:
            key, held = copy
        elif self.save or copy:
            key, held = self.title, self._check_can_save(context, preparation)
        else:
            return None
        if held != preparation:
            if not (self.editing or self.discard):
                _check_no_notes_are_lost(state, context, self.title)
            context.keep(SAVED, key, preparation, private=True)
        return key

    def _check_can_save(self, context: MoveContext, preparation: Preparation) -> Preparation | None:
        """Returns the premise that is saved under this title, if any."""
        keepsakes = context.keepsakes_of(SAVED)
        held = saved_under(keepsakes, self.title)
        if held is None and len(keepsakes) >= MOST_SAVED:
            raise Refusal(f"You have {MOST_SAVED} saved premises. Forget one first.")
        if held not in (None, preparation) and not self.replace:
            asked = f"A premise called {self.title} is saved. Replace it?"
            raise NeedsConfirmation(asked, "Replace", replace=True)
        return held


class Forget(Preparing):
    op = "ez.forget"

    premise: Line

    def apply(self, state: Ez, context: MoveContext) -> None:
        for keepsake in context.keepsakes_of(SAVED):
            if keepsake.key == self.premise:
                context.discard(keepsake)
        if state.saved_as.get(context.sender) == self.premise:
            del state.saved_as[context.sender]


class Note(Move[Ez]):
    """The GM's hidden problem and notes, which can change at any time, in a saved copy too."""

    op = "ez.note"
    who = Who.GM
    personal = True

    problem: Annotated[Story, Field(title="The central problem")] = ""
    notes: Story = ""

    def stored(self, state: Ez, context: MoveContext) -> Mapping[str, object]:
        # The saved copy is the later of the two if it was changed at another table.
        copy = _saved_copy(state, context)
        return vars(copy[1].secret if copy else state.secrets.get(context.sender, HiddenNotes()))

    def apply(self, state: Ez, context: MoveContext) -> None:
        secret = HiddenNotes(problem=self.problem, notes=self.notes)
        if copy := _saved_copy(state, context):
            key, held = copy
            state.saved_as[context.sender] = key
            if held.secret != secret:
                context.keep(SAVED, key, Preparation(told=held.told, secret=secret), private=True)
        state.secrets[context.sender] = secret


MOVES: list[type[Move[Ez]]] = [Choose, KeepDraft, Write, Forget, Note]
