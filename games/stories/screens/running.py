"""A game's scenes, for each viewer."""

from functools import partial
from typing import Any, NamedTuple, Protocol, cast

from msgspec import Struct

from games.engine.memo import memoised
from games.engine.regions import PICTURE_PLACE, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.rules.outline import SceneCard
from games.stories.rules.scenes import W
from games.stories.rules.storyline import Stage, Storyline
from games.stories.screens import cards, scenes_panel, stuck
from games.stories.screens.telling import (
    Bookmark,
    Telling,
    bookmark,
    current_card,
    next_place,
    overlooked,
    tonight,
)

__all__ = ["SceneRegions", "Telling", "bookmark", "current_card", "regions", "tonight"]

# The most text to read aloud, in characters, that the shared screen keeps above a result.
LONGEST_BESIDE_RESULT = 400
# A title of more characters than this is not shown at the largest size.
LONG_TITLE = 60
# Minutes: what is kept back for the finale and the goodbyes, and the least that a scene needs.
ENDING_MINUTES = 30
SCENE_MINUTES = 15


class SceneRegions(Struct, frozen=True):
    # For everyone: the title and the text that was read aloud. The GM's has the next scene.
    scene: tuple[Region, ...] = ()
    # For the GM: the card that is being played, and the place for the picture.
    cards: tuple[Region, ...] = ()
    panels: tuple[Panel, ...] = ()
    # The latest result, unless that is the start of the scene, which `scene` already shows.
    result: tuple[Region, ...] = ()


class TitleView(NamedTuple):
    number: int
    place: int
    title: str
    is_long: bool


class AloudView(NamedTuple):
    text: str
    # Play has moved on since it was read out.
    read: bool
    folds: bool


class NextView(NamedTuple):
    op: str
    place: int
    # Empty if there is no card left, and the scene has to be made up.
    card: str
    is_finale: bool
    key: str
    has_adventure: bool


class PaceView(NamedTuple):
    finish: str
    ending_minutes: int
    scene_minutes: int
    # How many must be played before the ending, counting this one. None once it has begun.
    scenes: int | None
    # The way to jump to the finale, if it is not next anyway.
    finale: NextView | None


class _Numbered(Protocol):
    """What this module reads of the table's view of a result."""

    number: int


def regions(
    telling: Telling[W], state: W, context: ViewContext, *, brief: bool = False
) -> SceneRegions:
    """`brief` leaves room for something else, such as a fight, that has the stage."""
    stage, viewer, result = state.storyline.stage, context.viewer, context.result
    # A viewer has one result at most.
    if stage and result and _announces(result[0], stage):
        result = ()
    if not viewer.is_gm or telling.start.state_error(state, viewer):
        scene = _as_watched(viewer.is_gm, viewer.seat is None, brief, bool(result), stage)
        return SceneRegions(scene, (), (), result)
    place, names = bookmark(telling, state, context), overlooked(telling, state, context)
    following = next_place(telling, state)
    scene = _as_run(telling, state.storyline, place, following, names, brief, bool(result))
    needs = telling.needs(state, place.card, True, context) if place.card else ()
    listing = partial(scenes_panel.contents, telling, state, context)
    panels = (
        Panel("scenes", "Scenes", (), "clapperboard", listing),
        Panel("stuck", "Three ideas", (), "", partial(stuck.contents, telling, state, context)),
        *scenes_panel.fold_panels(telling, state, context, place.outline),
    )
    return SceneRegions(scene, _notes(place, needs), panels, result)


@memoised
def _as_watched(
    is_gm: bool, is_screen: bool, brief: bool, has_result: bool, stage: Stage | None
) -> tuple[Region, ...]:
    scene = _scene(_title(stage) + _aloud(stage, is_gm, is_screen, brief, has_result))
    # On a phone the picture goes with the scene, until something matters more.
    with_picture = stage and not (is_gm or is_screen or brief or has_result)
    return (*scene, PICTURE_PLACE) if with_picture else scene


@memoised
def _as_run(
    telling: Telling[Any],
    storyline: Storyline,
    place: Bookmark,
    following: int,
    names: tuple[str, ...],
    brief: bool,
    has_result: bool,
) -> tuple[Region, ...]:
    view = _next(telling, following, place, place.left[0] if place.left else None)
    controls = Leaf("scene-next", "games/stories/running.html:controls", view)
    head = Stack("scene-head", (*_title(storyline.stage), controls), "scene-head")
    prompts = _pace(telling, storyline, place, following)
    if names:
        prompts += (Leaf("spotlight", "games/stories/running.html:spotlight", names),)
    return _scene((head, *_aloud(storyline.stage, True, False, brief, has_result), *prompts))


def _announces(result: Region, stage: Stage) -> bool:
    return type(result) is Leaf and cast(_Numbered, result.view).number == stage.number


def _title(stage: Stage | None) -> tuple[Region, ...]:
    if stage is None:
        return ()
    view = TitleView(stage.number, stage.place, stage.title, len(stage.title) > LONG_TITLE)
    return (Leaf("scene-title", "games/stories/running.html:title", view),)


def _scene(children: tuple[Region, ...]) -> tuple[Region, ...]:
    attributes = (("aria-label", "This scene"),)
    return (Stack("scene", children, "scene", "section", attributes),) if children else ()


def _aloud(
    stage: Stage | None, is_gm: bool, is_screen: bool, brief: bool, has_result: bool
) -> tuple[Region, ...]:
    text = stage.aloud if stage else ""
    crowded = brief or (has_result and len(text) > LONGEST_BESIDE_RESULT)
    if not text or (is_screen and crowded) or (is_gm and brief):
        return ()
    read = brief or has_result
    view = AloudView(text, read, folds=read and not is_screen)
    return (Leaf("scene-aloud", "games/stories/running.html:aloud", view),)


def _next(
    telling: Telling[Any], following: int, place: Bookmark, card: SceneCard | None
) -> NextView:
    return NextView(
        op=telling.start.op,
        place=following,
        card=card.id if card else "",
        is_finale=bool(card and card.finale),
        key=telling.key,
        has_adventure=place.outline is not None,
    )


def _pace(
    telling: Telling[Any], storyline: Storyline, place: Bookmark, following: int
) -> tuple[Region, ...]:
    if not storyline.finish:
        return ()
    left = place.left
    finale = next((card for card in left if card.finale), None)
    scenes: int | None = (left.index(finale) if finale else len(left)) + bool(storyline.stage)
    if place.has_reached_finale:
        scenes = None
    jump = _next(telling, following, place, finale) if finale and finale is not left[0] else None
    view = PaceView(storyline.finish, ENDING_MINUTES, SCENE_MINUTES, scenes, jump)
    return (Leaf("pace", "games/stories/running.html:pace", view),)


@memoised
def _notes(place: Bookmark, needs: tuple[Region, ...]) -> tuple[Region, ...]:
    inside = (cards.card_text("scene-card", place.card, aloud=False), *needs) if place.card else ()
    if place.left:
        up_next = cards.title_of(place.left[0])
        inside += (Leaf("up-next", "games/stories/running.html:up_next", up_next),)
    title = "Your notes for this scene" if place.card else "What comes next"
    covered = (cards.cover("scene-notes", title, inside),) if inside else ()
    return (*covered, PICTURE_PLACE)
