"""What EZ adds to a scene's card, and the clues that have been found."""

from typing import NamedTuple, cast

from games.engine import folds
from games.engine.memo import memoised
from games.engine.regions import Leaf, Region
from games.engine.text import count
from games.engine.view_context import ViewContext
from games.ez.rules.ideas import Situation, ideas
from games.ez.rules.premises import EzCard, Preparation
from games.ez.rules.preparation import saved_copy, secret_of
from games.ez.rules.scenes import NewScene, missed_clues
from games.ez.rules.state import Ez
from games.ez.screens.cast import CharacterRow
from games.ez.screens.premise import hidden_notes
from games.stories.rules.storyline import Storyline
from games.stories.screens.cards import cover
from games.stories.screens.running import Telling, current_card, tonight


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


def _clue(name: str, clues: dict[int, str], card: EzCard) -> tuple[Region, ...]:
    view = ClueView(card.id, card.clue, card.clue in clues.values())
    return (Leaf(name, "games/ez/scenes.html:clue", view),) if card.clue else ()


def _preview(state: Ez, card: EzCard, in_play: bool, context: ViewContext) -> tuple[Region, ...]:
    if in_play:
        return ()
    suggestions = tuple(each for each in card.challenges if each.goal)
    listed = Leaf(f"challenges-of-{card.id}", "games/ez/scenes.html:preview", suggestions)
    return ((listed,) if suggestions else ()) + _clue(f"clue-of-{card.id}", state.clues, card)


@memoised
def buttons(
    may_open: bool, card: EzCard, clues: dict[int, str], actors: tuple[CharacterRow, ...]
) -> tuple[Region, ...]:
    """Under a cover of their own, so that they stay in reach once the notes are shut."""
    inside = _clue("clue", clues, card)
    if goals := tuple(each.goal for each in card.challenges if each.goal):
        view = SuggestionsView(goals, actors if may_open else ())
        inside = (Leaf("suggestions", "games/ez/scenes.html:suggestions", view), *inside)
    title = "Challenges and clue" if card.clue else "Challenges"
    return (cover("card-buttons", title, inside),) if inside else ()


def playing(state: Ez, context: ViewContext) -> EzCard | None:
    return cast(EzCard | None, current_card(TELLING, state, context))


def _ideas(state: Ez, adventure: Preparation | None, context: ViewContext) -> list[str]:
    gm, seated = context.party.chair, [each.seat for each in state.players(context.party)]
    seats = [seat for seat in dict.fromkeys((*context.overlooked, *seated)) if seat in seated]
    secret = secret_of(state, context.keepsakes, gm)
    return ideas(Situation(state, context.party, seats, gm, secret, adventure))


def _about(state: Ez, adventure: Preparation, context: ViewContext) -> tuple[Region, ...]:
    """What is true. While a card is played, the GM's own notes are here and not on the stage."""
    secret = adventure.secret
    own = hidden_notes(state, context, covered=False) if playing(state, context) else ()
    copy = saved_copy(state, context.keepsakes, context.party.chair)
    if adventure.told == (copy[1].told if copy else state.premise):
        secret = secret_of(state, context.keepsakes, context.party.chair) or secret
        if own:
            return own
    truth = Leaf("truth", "games/ez/premise.html:truth", secret)
    return ((truth,) if secret.problem or secret.notes else ()) + own


TELLING = Telling(start=NewScene, needs=_preview, ideas=_ideas, about=_about)


def missed(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """For the GM, since a story can turn on a clue that was forgotten three scenes ago."""
    adventure = cast(Preparation | None, tonight(TELLING, state, context))
    gm = context.viewer.reader or 0
    return _missed(gm, state.storyline, state.clues, adventure) if adventure else ()


@memoised
def _missed(
    gm: int, storyline: Storyline, found: dict[int, str], adventure: Preparation
) -> tuple[Region, ...]:
    cards = missed_clues(storyline, found, gm, adventure)
    if not cards:
        return ()
    title = f"{count(len(cards), 'clue')} missed"
    clues = tuple(each for card in cards for each in _clue(f"missed-{card.id}", found, card))
    return (folds.secret("missed", title, clues, "missed-clues"),)


@memoised
def found(folded: bool, clues: dict[int, str]) -> tuple[Region, ...]:
    view = FoundView(tuple(text for _, text in sorted(clues.items())), folded)
    return (Leaf("clues", "games/ez/scenes.html:found", view),) if clues else ()
