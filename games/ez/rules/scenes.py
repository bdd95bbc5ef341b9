"""Starting a scene, and revealing its clue."""

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.ez.rules.premises import ADVENTURES, EzCard, Preparation
from games.ez.rules.state import Ez, busy, clear_the_table, not_playing
from games.stories.rules.moves import story_moves
from games.stories.rules.outline import CardId
from games.stories.rules.scenes import StartScene, StoryMove
from games.stories.rules.storyline import Storyline

MOST_CLUES = 60


def is_unfound(card: EzCard, clues: dict[int, str]) -> bool:
    return bool(card.clue) and card.clue not in clues.values()


def missed_clues(
    storyline: Storyline, clues: dict[int, str], gm: int, adventure: Preparation
) -> list[EzCard]:
    """The cards that were left with their clue unfound. The finale leaves every other behind."""
    progress, playing = storyline.progress[gm], storyline.playing(gm)
    ahead = {card.id for card in progress.remaining(adventure)}
    return [
        card
        for card in adventure.scenes
        if card.id != playing and card.id not in ahead and is_unfound(card, clues)
    ]


class NewScene(StartScene[Ez]):
    op = "ez.new_scene"
    collection = ADVENTURES

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return not_playing(state)

    def set_up(self, state: Ez, card: EzCard | None, context: MoveContext) -> list[str]:
        if reason := busy(state):
            raise Refusal(reason)
        clear_the_table(state, context)
        return []


class RevealClue(StoryMove[Ez]):
    """Any card's, so that a scene that was skipped takes no evidence with it."""

    op = "ez.reveal_clue"
    collection = ADVENTURES

    card: CardId

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return not_playing(state)

    def apply(self, state: Ez, context: MoveContext) -> None:
        card = self.find_card(state, self.card, context)
        if not (isinstance(card, EzCard) and card.clue):
            raise Refusal("That scene has no clue.")
        if card.clue in state.clues.values():
            return
        if len(state.clues) >= MOST_CLUES:
            raise Refusal(f"The list holds {MOST_CLUES} clues. Tell them this one aloud.")
        state.clues[context.number] = card.clue
        context.rely("phase")
        context.say(card.clue, verdict="A clue.", reveals=True)


MOVES: list[type[Move[Ez]]] = [*story_moves(NewScene), RevealClue]
