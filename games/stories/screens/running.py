"""A game's scenes, for each viewer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from games.engine.regions import Panel, Region
from games.engine.view_context import ViewContext
from games.stories.rules.scenes import StartScene, W


@dataclass(frozen=True, eq=False)
class Telling(Generic[W]):
    """What a game tells the shared screens for scenes."""

    start: type[StartScene[W]]
    # The game's own part of a card, for the GM: its buttons if it is being played, or else a
    # preview. Region ids must be unique for each card.
    needs: Callable[[W, Any, bool, ViewContext], tuple[Region, ...]]
    # Ideas for a GM who is stuck, made from this table's own play and the adventure, if any.
    # There are many, best first, and three are offered at a time.
    ideas: Callable[[W, Any, ViewContext], Sequence[str]]


class SceneRegions(NamedTuple):
    # For everyone: the title and the text that was read aloud.
    scene: tuple[Region, ...] = ()
    # For the GM: the card that is being played, the next scenes and the prompts.
    cards: tuple[Region, ...] = ()
    panels: tuple[Panel, ...] = ()


def regions(telling: Telling[W], state: W, context: ViewContext) -> SceneRegions:
    return SceneRegions()
