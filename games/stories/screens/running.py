"""A game's scenes, for each viewer."""

from functools import partial
from typing import NamedTuple, Protocol, cast

from games.engine.people import Viewer
from games.engine.regions import PICTURE_PLACE, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.rules.outline import Outline, SceneCard
from games.stories.rules.scenes import W
from games.stories.rules.storyline import Stage
from games.stories.screens import cards, scenes_panel, stuck
from games.stories.screens.telling import Telling, current_card, next_place, overlooked, tonight

__all__ = ["SceneRegions", "Telling", "current_card", "regions", "tonight"]

# The most text to read aloud, in characters, that the shared screen keeps above a result.
LONGEST_BESIDE_RESULT = 400
# A title of more characters than this is not shown at the largest size.
LONG_TITLE = 60
# Minutes: what is kept back for the finale and the goodbyes, and the least that a scene needs.
ENDING_MINUTES = 30
SCENE_MINUTES = 15


class SceneRegions(NamedTuple):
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
    title: tuple[Region, ...] = ()
    aloud: tuple[Region, ...] = ()
    if stage:
        result = tuple(each for each in result if not _announces(each, stage))
        view = TitleView(stage.number, stage.place, stage.title, len(stage.title) > LONG_TITLE)
        title = (Leaf("scene-title", "games/stories/running.html:title", view),)
        aloud = _aloud(stage.aloud, viewer, brief, bool(result))
    if not viewer.is_gm or telling.start.state_error(state, viewer):
        # On a phone the picture goes with the scene, until something matters more.
        place = (PICTURE_PLACE,) if title and viewer.is_player and not (brief or result) else ()
        return SceneRegions(_scene(title + aloud) + place, result=result)
    outline, card = tonight(telling, state, context), current_card(telling, state, context)
    left = state.storyline.progress[viewer.reader or 0].remaining(outline) if outline else []
    following = _next(telling, state, outline, left[0] if left else None)
    controls = Leaf("scene-next", "games/stories/running.html:controls", following)
    head = Stack("scene-head", (*title, controls), "scene-head")
    prompts = _pace(telling, state, context, outline, left)
    if names := overlooked(telling, state, context):
        prompts += (Leaf("spotlight", "games/stories/running.html:spotlight", names),)
    listing = partial(scenes_panel.contents, telling, state, context)
    panels = (
        Panel("scenes", "Scenes", (), "clapperboard", listing),
        Panel("stuck", "Three ideas", (), "", partial(stuck.contents, telling, state, context)),
    )
    notes = _notes(telling, state, context, card, left)
    return SceneRegions(_scene((head, *aloud, *prompts)), (*notes, PICTURE_PLACE), panels, result)


def _announces(result: Region, stage: Stage) -> bool:
    return isinstance(result, Leaf) and cast(_Numbered, result.view).number == stage.number


def _scene(children: tuple[Region, ...]) -> tuple[Region, ...]:
    attributes = (("aria-label", "This scene"),)
    return (Stack("scene", children, "scene", "section", attributes),) if children else ()


def _aloud(text: str, viewer: Viewer, brief: bool, has_result: bool) -> tuple[Region, ...]:
    crowded = brief or (has_result and len(text) > LONGEST_BESIDE_RESULT)
    if not text or (viewer.is_screen and crowded) or (viewer.is_gm and brief):
        return ()
    read = brief or has_result
    view = AloudView(text, read, folds=read and not viewer.is_screen)
    return (Leaf("scene-aloud", "games/stories/running.html:aloud", view),)


def _next(
    telling: Telling[W], state: W, outline: Outline | None, card: SceneCard | None
) -> NextView:
    return NextView(
        op=telling.start.op,
        place=next_place(telling, state),
        card=card.id if card else "",
        is_finale=bool(card and card.finale),
        key=telling.key,
        has_adventure=outline is not None,
    )


def _pace(
    telling: Telling[W],
    state: W,
    context: ViewContext,
    outline: Outline | None,
    left: list[SceneCard],
) -> tuple[Region, ...]:
    storyline = state.storyline
    if not storyline.finish:
        return ()
    finale = next((card for card in left if card.finale), None)
    scenes: int | None = (left.index(finale) if finale else len(left)) + bool(storyline.stage)
    if outline and storyline.progress[context.viewer.reader or 0].has_reached_finale(outline):
        scenes = None
    jump = _next(telling, state, outline, finale) if finale and finale is not left[0] else None
    view = PaceView(storyline.finish, ENDING_MINUTES, SCENE_MINUTES, scenes, jump)
    return (Leaf("pace", "games/stories/running.html:pace", view),)


def _notes(
    telling: Telling[W],
    state: W,
    context: ViewContext,
    card: SceneCard | None,
    left: list[SceneCard],
) -> tuple[Region, ...]:
    inside: tuple[Region, ...] = ()
    if card:
        text = cards.card_text("scene-card", card, aloud=False)
        inside = (text, *telling.needs(state, card, True, context))
    if left:
        inside += (Leaf("up-next", "games/stories/running.html:up_next", cards.title_of(left[0])),)
    title = "Your notes for this scene" if card else "What comes next"
    return (cards.cover("scene-notes", title, inside),) if inside else ()
