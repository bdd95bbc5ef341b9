"""What a game tells the shared screens for scenes, and the GM's place in their adventure."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from games.engine.regions import Region
from games.engine.view_context import ViewContext
from games.stories.rules.outline import Outline, SceneCard
from games.stories.rules.scenes import StartScene, W


@dataclass(frozen=True, eq=False)
class Telling(Generic[W]):
    start: type[StartScene[W]]
    # The game's own part of a card, for the GM: its buttons if it is being played, or else a
    # preview. Region ids must be unique for each card, and differ between the two.
    needs: Callable[[W, Any, bool, ViewContext], tuple[Region, ...]]
    # Ideas for a GM who is stuck, made from this table's own play and the adventure, if any.
    # There are many, best first, and three are offered at a time.
    ideas: Callable[[W, Any, ViewContext], Sequence[str]]
    # The adventure's own secrets, such as who did it.
    about: Callable[[W, Any, ViewContext], tuple[Region, ...]] = lambda state, outline, context: ()
    # The game's own ways to come by an adventure, for a GM who has none.
    makers: tuple[Region, ...] = ()
    # The keyboard shortcut for the next scene.
    key: str = "n"
    # The seats that could take the spotlight, if not every player's.
    in_play: Callable[[W], Container[int]] | None = None


def tonight(telling: Telling[W], state: W, context: ViewContext) -> Outline | None:
    """The adventure that the GM is running. Nobody else has one, nor has a GM acting for them."""
    if not context.viewer.is_gm:
        return None
    seat = context.viewer.reader
    return telling.start.collection.find(state.storyline.outline_of(seat), context.keepsakes, seat)


def current_card(telling: Telling[W], state: W, context: ViewContext) -> SceneCard | None:
    outline = tonight(telling, state, context)
    return outline.card(state.storyline.playing(context.viewer.reader) or "") if outline else None


def overlooked(telling: Telling[W], state: W, context: ViewContext) -> tuple[str, ...]:
    """The names of those who have not had the spotlight lately."""
    seats = telling.in_play(state) if telling.in_play else context.party.seated
    return tuple(context.party.name(seat) for seat in context.overlooked if seat in seats)


def next_place(telling: Telling[W], state: W) -> int:
    return telling.start.model_construct(scene=0).scenes_so_far(state) + 1
