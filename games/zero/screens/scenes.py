"""The scene's heading, and the GM's controls for scenes, rests and rulings."""

from functools import cache, lru_cache
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region
from games.zero.rules.state import Zero
from games.zero.rules.vitals import Rest

BEGIN = Leaf("begin", "games/zero/scenes.html:begin")


class SceneView(NamedTuple):
    number: int
    title: str
    # For the GM: the number of the next scene.
    next: int | None


class RulingsView(NamedTuple):
    several_points: bool
    recasting: bool


@lru_cache(maxsize=512)
def heading(scene: int, title: str, *, controls: bool) -> tuple[Region, ...]:
    if not scene:
        return ()
    view = SceneView(scene, title, scene + 1 if controls else None)
    return (Leaf("scene", "games/zero/scenes.html:scene", view),)


def rest(state: Zero, viewer: Viewer) -> tuple[Region, ...]:
    return _rest(Rest.state_error(state, viewer)) if state.scene else ()


@cache
def _rest(why_not: str | None) -> tuple[Region, ...]:
    return (Leaf("rest", "games/zero/scenes.html:rest", why_not),)


@cache
def rulings(several_points: bool, recasting: bool) -> Panel:
    form = Leaf("rulings", "games/zero/scenes.html:rulings", RulingsView(several_points, recasting))
    return Panel("zero-rulings", "Rulings", (form,), "scale")
