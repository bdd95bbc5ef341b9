"""Starting a scene. Each game subclasses this with its own op, and sets up what its cards need."""

from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import OptionalLine, Story
from games.stories.rules.collection import Collection
from games.stories.rules.outline import CardId, Outline, SceneCard
from games.stories.rules.storyline import Stage, WithStoryline

W = TypeVar("W", bound=WithStoryline)


class StoryMove(Move[W]):
    who = Who.GM
    collection: ClassVar[Collection[Outline]]

    def find_card(self, state: W, card_id: str, context: MoveContext) -> SceneCard:
        ref = state.storyline.outline_of(context.sender)
        outline = self.collection.find(ref, context.keepsakes, context.sender)
        if card := outline and outline.card(card_id):
            return card
        raise Refusal("That scene is no longer in your adventure. Choose another.")


class StartScene(StoryMove[W]):
    """From a card; or, without one, made up on the spot."""

    # Its place in the evening, so that a second tap cannot start it twice.
    scene: int
    card: CardId | None = None
    title: Annotated[OptionalLine, Field(title="The scene")] = ""
    aloud: Annotated[Story, Field(title="The text to read aloud")] = ""

    @classmethod
    def scenes_so_far(cls, state: W) -> int:
        return state.storyline.stage.place if state.storyline.stage else 0

    def set_up(self, state: W, card: Any, context: MoveContext) -> list[str]:
        """Do what the game does at a new scene, given its card or None. Returns journal notes."""
        return []

    def apply(self, state: W, context: MoveContext) -> None:
        if self.scene != (so_far := self.scenes_so_far(state)) + 1:
            raise Refusal(f"The table is in scene {so_far} already.")
        card = self.find_card(state, self.card, context) if self.card else None
        title, aloud = (card.title, card.aloud) if card else (self.title, self.aloud)
        storyline = state.storyline
        storyline.stage = Stage(number=context.number, place=self.scene, title=title, aloud=aloud)
        if card:
            progress = storyline.progress[context.sender]
            progress.played[card.id] = context.number
            progress.skipped.pop(card.id, None)
        if card and card.picture:
            context.then("pictures.show", picture=card.picture, fog=card.is_map, area=card.area)
        else:
            context.then("pictures.put_away", keep_map=True)
        first, *rest = [*filter(None, (title, aloud, *self.set_up(state, card, context)))] or [""]
        verdict = f"Scene {self.scene}."
        context.say(first, verdict=verdict, tone="speech", notes=rest, reveals=bool(card))
