"""What a game tells the shared screens for scenes, and the GM's place in their adventure."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from games.engine.keepsakes import Keepsake
from games.engine.memo import memoised
from games.engine.regions import Region
from games.engine.view_context import ViewContext
from games.stories.rules.collection import Collection
from games.stories.rules.outline import Outline, SceneCard
from games.stories.rules.scenes import StartScene, W
from games.stories.rules.storyline import Storyline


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


class Bookmark(NamedTuple):
    """A GM's place in their adventure."""

    outline: Outline | None = None
    card: SceneCard | None = None
    # Still to play, next first.
    left: tuple[SceneCard, ...] = ()
    has_reached_finale: bool = False


_NOWHERE = Bookmark()


def bookmark(telling: Telling[W], state: W, context: ViewContext) -> Bookmark:
    """Only the GM has an adventure, and not while acting for somebody else."""
    if not context.viewer.is_gm:
        return _NOWHERE
    seat = context.viewer.reader or 0
    return _bookmark(seat, telling.start.collection, state.storyline, context.keepsakes)


@memoised
def _bookmark(
    seat: int, shelf: Collection[Outline], storyline: Storyline, keepsakes: tuple[Keepsake, ...]
) -> Bookmark:
    outline = shelf.find(storyline.outline_of(seat), keepsakes, seat)
    if outline is None:
        return _NOWHERE
    progress, card = storyline.progress[seat], outline.card(storyline.playing(seat) or "")
    left = tuple(progress.remaining(outline))
    return Bookmark(outline, card, left, progress.has_reached_finale(outline))


def tonight(telling: Telling[W], state: W, context: ViewContext) -> Outline | None:
    return bookmark(telling, state, context).outline


def current_card(telling: Telling[W], state: W, context: ViewContext) -> SceneCard | None:
    return bookmark(telling, state, context).card


def overlooked(telling: Telling[W], state: W, context: ViewContext) -> tuple[str, ...]:
    """The names of those who have not had the spotlight lately."""
    if not context.overlooked:
        return ()
    seats = telling.in_play(state) if telling.in_play else context.party.seated
    return tuple(context.party.name(seat) for seat in context.overlooked if seat in seats)


def next_place(telling: Telling[W], state: W) -> int:
    return telling.start.scenes_so_far(state) + 1
