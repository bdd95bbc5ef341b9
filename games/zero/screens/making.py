"""Making a character: at random, or with the form."""

from typing import NamedTuple

from games.engine.regions import Leaf, Panel, Region
from games.zero.rules.characters import swap_error
from games.zero.rules.state import Zero
from games.zero.screens.character import Advice, Profile, advice, profile

FIRST = Leaf("making", "games/zero/making.html:first")


class FormView(NamedTuple):
    # The number of the character that the new one follows in the seat, or 0 for none.
    follows: int
    advice: Advice


class MadeView(NamedTuple):
    seat: int
    profile: Profile
    may_swap: bool


def panel(follows: int) -> Panel:
    form = Leaf("again", "games/zero/making.html:form", FormView(follows, advice()))
    return Panel("zero-new", "A new character", (form,))


def made(state: Zero, seat: int) -> tuple[Region, ...]:
    """A player's new character, to look over before the first scene."""
    character = state.cast.get(seat)
    if character is None or character.fate:
        return ()
    view = MadeView(seat, profile(character), not swap_error(state, character))
    return (Leaf("made", "games/zero/making.html:made", view),)
