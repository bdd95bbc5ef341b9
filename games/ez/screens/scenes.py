"""What EZ adds to a scene's card, and the clues that have been found."""

from typing import NamedTuple

from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.ez.rules.challenges import Open
from games.ez.rules.ideas import Situation, ideas
from games.ez.rules.premises import EzCard, Preparation, Suggestion
from games.ez.rules.preparation import secret_of
from games.ez.rules.scenes import NewScene
from games.ez.rules.state import Ez
from games.ez.screens.cast import CharacterRow, actors
from games.stories.screens.running import Telling


class SuggestionsView(NamedTuple):
    goals: tuple[str, ...]
    # Empty while no challenge can be opened.
    actors: tuple[CharacterRow, ...]


class ClueView(NamedTuple):
    card: str
    text: str
    found: bool


class FoundView(NamedTuple):
    clues: tuple[str, ...]
    folded: bool


def _needs(state: Ez, card: EzCard, playing: bool, context: ViewContext) -> tuple[Region, ...]:
    name = "playing" if playing else f"preview-{card.id}"
    suggestions: tuple[Suggestion, ...] = tuple(each for each in card.challenges if each.goal)
    regions = []
    if suggestions and playing:
        who = () if Open.why_not(state, context.viewer) else actors(state, context.party)
        view = SuggestionsView(tuple(each.goal for each in suggestions), who)
        regions.append(Leaf(f"{name}-challenges", "games/ez/scenes.html:suggestions", view))
    elif suggestions:
        regions.append(Leaf(f"{name}-challenges", "games/ez/scenes.html:preview", suggestions))
    if card.clue:
        clue = ClueView(card.id, card.clue, card.clue in state.clues.values())
        regions.append(Leaf(f"{name}-clue", "games/ez/scenes.html:clue", clue))
    return tuple(regions)


def _ideas(state: Ez, adventure: Preparation | None, context: ViewContext) -> list[str]:
    gm, playing = context.party.chair, [each.seat for each in state.players(context.party)]
    seats = [seat for seat in dict.fromkeys((*context.overlooked, *playing)) if seat in playing]
    secret = secret_of(state, context.keepsakes, gm)
    return ideas(Situation(state, context.party, seats, gm, secret, adventure))


def _about(state: Ez, adventure: Preparation, context: ViewContext) -> tuple[Region, ...]:
    """What is true. The GM's own notes on tonight's premise may have added to it."""
    is_tonights = adventure.told.for_play() == state.premise
    own = secret_of(state, context.keepsakes, context.party.chair) if is_tonights else None
    secret = own or adventure.secret
    leaf = Leaf("truth", "games/ez/premise.html:truth", secret)
    return (leaf,) if secret.problem or secret.notes else ()


TELLING = Telling(start=NewScene, needs=_needs, ideas=_ideas, about=_about)


def found(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    if not state.clues:
        return ()
    view = FoundView(tuple(text for _, text in sorted(state.clues.items())), context.viewer.is_gm)
    return (Leaf("clues", "games/ez/scenes.html:found", view),)
