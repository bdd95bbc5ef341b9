"""A game's scenes, for each viewer."""

from typing import NamedTuple, Protocol, cast

from games.engine.regions import Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.stories.rules.scenes import W
from games.stories.screens.telling import Telling, current_card, tonight

__all__ = ["SceneRegions", "Telling", "current_card", "regions", "tonight"]


class SceneRegions(NamedTuple):
    # For everyone: the title and the text that was read aloud. The GM's has the next scene.
    scene: tuple[Region, ...] = ()
    # For the GM: the card that is being played.
    cards: tuple[Region, ...] = ()
    panels: tuple[Panel, ...] = ()
    # The latest result, unless that is the start of the scene, which `scene` already shows.
    result: tuple[Region, ...] = ()


class _Numbered(Protocol):
    number: int


def regions(
    telling: Telling[W], state: W, context: ViewContext, *, brief: bool = False
) -> SceneRegions:
    stage = state.storyline.stage
    result = tuple(
        each
        for each in context.result
        if not (
            stage and isinstance(each, Leaf) and cast(_Numbered, each.view).number == stage.number
        )
    )
    return SceneRegions(result=result)
