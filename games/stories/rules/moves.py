"""The moves for running scenes that are the same in every game."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.stories.rules.collection import OutlineRef
from games.stories.rules.outline import CardId
from games.stories.rules.scenes import StartScene, StoryMove, W
from games.stories.rules.storyline import WithStoryline


class ChooseAdventure(StoryMove[WithStoryline]):
    """With no key, the GM plays on without cards."""

    op = "choose_adventure"

    key: Annotated[str, StringConstraints(max_length=200)] = ""
    own: bool = False

    def apply(self, state: WithStoryline, context: MoveContext) -> None:
        ref = OutlineRef(key=self.key, own=self.own) if self.key else None
        if ref == state.storyline.outline_of(context.sender):
            return
        outline = self.collection.find(ref, context.keepsakes, context.sender)
        if ref and outline is None:
            raise Refusal("That adventure is no longer on your shelf. Choose another.")
        state.storyline.follow(context.sender, ref)
        # Others can see the GM's journal, so it names no adventure and no card.
        text = "You chose an adventure." if ref else "You put your adventure aside."
        context.say(text, audience=[context.sender])


class SkipScene(StoryMove[WithStoryline]):
    op = "skip_scene"

    card: CardId
    skipped: bool = True

    def apply(self, state: WithStoryline, context: MoveContext) -> None:
        self.find_card(state, self.card, context)
        skipped = state.storyline.progress[context.sender].skipped
        if self.skipped == (self.card in skipped):
            return
        if self.skipped:
            skipped[self.card] = True
        else:
            del skipped[self.card]
        text = "You skipped a scene." if self.skipped else "You put a scene back."
        context.say(text, audience=[context.sender])


def _time_of_day(text: str) -> str:
    if text and not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError("Give the finishing time in hours and minutes, such as 22:30.")
    return text


class FinishAt(StoryMove[WithStoryline]):
    """With no time, there is none."""

    op = "finish_at"

    time: Annotated[str, AfterValidator(_time_of_day)] = ""

    def apply(self, state: WithStoryline, context: MoveContext) -> None:
        if self.time != state.storyline.finish:
            state.storyline.finish = self.time
            text = f"You aim to finish at {self.time}." if self.time else "No finishing time."
            context.say(text, audience=[context.sender])


class MoreIdeas(StoryMove[WithStoryline]):
    op = "more_ideas"
    undoable = False

    seen: Annotated[int, Field(ge=0, le=10**6)]

    def apply(self, state: WithStoryline, context: MoveContext) -> None:
        state.storyline.ideas_seen[context.sender] = self.seen


def op_for(start: type[StartScene[Any]], move: type[Move[Any]]) -> str:
    """A shared move's op in the game that `start` belongs to."""
    return f"{start.op.partition('.')[0]}.{move.op}"


def story_moves(start: type[StartScene[W]]) -> list[type[Move[W]]]:
    """All of a game's moves for scenes. Each is possible whenever starting a scene is."""
    shared = {"collection": start.collection, "state_error": staticmethod(start.state_error)}
    made: list[type[Move[W]]] = [
        type(move.__name__, (move,), {"__module__": __name__, "op": op_for(start, move), **shared})
        for move in (ChooseAdventure, SkipScene, FinishAt, MoreIdeas)
    ]
    return [start, *made]
