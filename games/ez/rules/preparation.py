"""Choosing tonight's premise, and the GM's hidden notes on it."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.keepsakes import Keepsake
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Line, Story
from games.ez.rules.premises import ADVENTURES, HiddenNotes, Preparation
from games.ez.rules.state import Ez
from games.ez.rules.wording import match_answers
from games.stories.rules.collection import OutlineRef


class Preparing(Move[Ez]):
    who = Who.GM

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return (
            None if state.phase == "preparing" else "The premise is set: the questions have begun."
        )


def saved_copy(
    state: Ez, keepsakes: Iterable[Keepsake], seat: int
) -> tuple[OutlineRef, Preparation] | None:
    """The seat's own adventure that tonight's premise came from, as it now is."""
    if seat not in state.saved_as:
        return None
    ref = OutlineRef(key=state.saved_as[seat], own=True)
    copy = ADVENTURES.find(ref, keepsakes, seat)
    return (ref, copy) if copy else None


def secret_of(state: Ez, keepsakes: Iterable[Keepsake], seat: int) -> HiddenNotes | None:
    """The saved adventure's come first: the editor, or another table, may have changed them."""
    copy = saved_copy(state, keepsakes, seat)
    return copy[1].secret if copy else state.secrets.get(seat)


def _adopt(state: Ez, context: MoveContext, ref: OutlineRef, adventure: Preparation) -> None:
    seat, told = context.sender, adventure.told.for_play()
    is_news = told != state.premise or ref != state.storyline.outline_of(seat)
    state.premise, state.secrets[seat] = told, adventure.secret
    state.storyline.follow(seat, ref)
    state.saved_as.pop(seat, None)
    if ref.own:
        state.saved_as[seat] = ref.key
    notes = ["Answers to questions that are no longer asked are set aside."] * match_answers(state)
    if is_news:
        context.say(f"Tonight's story: {told.title}.", notes=notes)


def take_up_edits(state: Ez, context: MoveContext) -> None:
    """Players see an edit to tonight's premise when it is chosen again, or when play starts."""
    if copy := saved_copy(state, context.keepsakes, context.sender):
        state.premise = copy[1].told.for_play()
        match_answers(state)


class Choose(Preparing):
    op = "ez.choose"

    premise: Line
    own: bool = False

    def apply(self, state: Ez, context: MoveContext) -> None:
        ref, seat = OutlineRef(key=self.premise, own=self.own), context.sender
        chosen = ADVENTURES.find(ref, context.keepsakes, seat)
        if chosen is None:
            raise Refusal("That premise is no longer on the list. Choose another.")
        again = not self.own and chosen.told == state.premise and seat not in state.saved_as
        if again and seat in state.secrets:
            # A second tap on a ready-made premise leaves the notes that were added to it.
            chosen = chosen.model_copy(update={"secret": state.secrets[seat]})
        _adopt(state, context, ref, chosen)


class Adapt(Preparing):
    """Put tonight's premise on the GM's shelf, with their notes and its scenes, to be edited."""

    op = "ez.adapt"
    personal = True

    def apply(self, state: Ez, context: MoveContext) -> None:
        seat = context.sender
        if state.premise is None:
            raise Refusal("Choose a premise first.")
        if saved_copy(state, context.keepsakes, seat):
            return
        source = ADVENTURES.find(state.storyline.outline_of(seat), context.keepsakes, seat)
        adventure = Preparation(
            told=state.premise,
            secret=state.secrets.get(seat, HiddenNotes()),
            scenes=source.scenes if source else (),
        )
        _adopt(state, context, ADVENTURES.save(context, adventure), adventure)


class ShelveDraft(Preparing):
    op = "ez.shelve_draft"
    personal = True

    def apply(self, state: Ez, context: MoveContext) -> None:
        if draft := state.drafts.pop(context.sender, None):
            ADVENTURES.save(context, draft.as_adventure())


class Note(Move[Ez]):
    """The GM's hidden problem and notes, which can change at any time, in a saved copy too."""

    op = "ez.note"
    who = Who.GM
    personal = True

    problem: Annotated[Story, Field(title="The central problem")] = ""
    notes: Story = ""

    def stored(self, state: Ez, context: MoveContext) -> Mapping[str, object]:
        return vars(secret_of(state, context.keepsakes, context.sender) or HiddenNotes())

    def apply(self, state: Ez, context: MoveContext) -> None:
        secret = HiddenNotes(problem=self.problem, notes=self.notes)
        if copy := saved_copy(state, context.keepsakes, context.sender):
            ref, held = copy
            if held.secret != secret:
                ADVENTURES.save(context, held.model_copy(update={"secret": secret}), ref.key)
        state.secrets[context.sender] = secret


MOVES: list[type[Move[Ez]]] = [Choose, Adapt, ShelveDraft, Note]
