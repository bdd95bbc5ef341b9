"""The GM's Scenes panel: every card of tonight's adventure, and the choice of another."""

from typing import Literal, NamedTuple

from games.engine.folds import fold
from games.engine.regions import Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.rules.moves import ChooseAdventure, FinishAt, SkipScene, op_for
from games.stories.rules.outline import Outline, SceneCard
from games.stories.rules.scenes import W
from games.stories.screens import cards
from games.stories.screens.places import editor_url, shelf_url
from games.stories.screens.shelf import UNTITLED
from games.stories.screens.telling import Telling, next_place, tonight

_TEMPLATE = "games/stories/scenes_panel.html"

Status = Literal["playing", "played", "skipped", "next", "waiting"]


class AdventureView(NamedTuple):
    name: str
    editor: str
    is_own: bool
    is_empty: bool


class RowView(NamedTuple):
    card: str
    title: str
    status: Status
    is_finale: bool


class ButtonsView(NamedTuple):
    row: RowView
    start: str
    skip: str
    place: int


class MakeUpView(NamedTuple):
    op: str
    place: int


class FinishView(NamedTuple):
    op: str
    time: str


class Choice(NamedTuple):
    key: str
    own: bool
    name: str
    pitch: str


class ChoicesView(NamedTuple):
    op: str
    choices: tuple[Choice, ...]
    has_one: bool
    shelf: str


def contents(telling: Telling[W], state: W, context: ViewContext) -> tuple[Region, ...]:
    start, outline = telling.start, tonight(telling, state, context)
    make_up = MakeUpView(start.op, next_place(telling, state))
    finish = FinishView(op_for(start, FinishAt), state.storyline.finish)
    forms = (
        Leaf("scenes-make-up", f"{_TEMPLATE}:make_up", make_up),
        Leaf("scenes-finish", f"{_TEMPLATE}:finish", finish),
    )
    shelf = _choices(telling, state, context, outline)
    choices = Leaf("scenes-choices", f"{_TEMPLATE}:choices", shelf)
    if outline is None:
        return (*telling.makers, choices, *forms)
    return (*_adventure(telling, state, context, outline), *forms, choices)


def _adventure(
    telling: Telling[W], state: W, context: ViewContext, outline: Outline
) -> tuple[Region, ...]:
    seat = context.viewer.reader or 0
    progress = state.storyline.progress[seat]
    assert progress.outline
    # Each overrides those before it.
    statuses: dict[str | None, Status] = {
        card.id: "next" for card in progress.remaining(outline)[:1]
    }
    statuses |= dict.fromkeys(progress.skipped, "skipped")
    statuses |= dict.fromkeys(progress.played, "played")
    statuses[state.storyline.playing(seat)] = "playing"
    rows = tuple(
        _row(telling, state, context, card, statuses.get(card.id, "waiting"))
        for card in outline.scenes
    )
    ref = progress.outline
    view = AdventureView(
        outline.name or UNTITLED, editor_url(context.base, ref), ref.own, is_empty=not rows
    )
    about = telling.about(state, outline, context)
    return (
        Leaf("scenes-adventure", f"{_TEMPLATE}:adventure", view),
        *((cards.cover("scenes-about", "What is really going on", about),) if about else ()),
        *((Stack("scenes-list", rows, "scene-list", "ol"),) if rows else ()),
    )


def _row(
    telling: Telling[W], state: W, context: ViewContext, card: SceneCard, status: Status
) -> Stack:
    # No card's id has an underscore, so these cannot clash with each other.
    name, start = f"scenes_{card.id}_", telling.start
    row = RowView(card.id, cards.title_of(card), status, card.finale)
    buttons = ButtonsView(row, start.op, op_for(start, SkipScene), next_place(telling, state))
    text = cards.card_text(f"{name}text", card, aloud=True)
    heading = Leaf(f"{name}heading", f"{_TEMPLATE}:heading", row)
    inside = (text, *telling.needs(state, card, False, context))
    if (ref := state.storyline.outline_of(context.viewer.reader)) and ref.own:
        link = editor_url(context.base, ref, scene=card.id)
        inside += (Leaf(f"{name}edit", f"{_TEMPLATE}:edit", link),)
    children = (
        fold(f"{name}fold", heading, inside),
        Leaf(f"{name}buttons", f"{_TEMPLATE}:buttons", buttons),
    )
    return Stack(f"{name}row", children, "", "li")


def _choices(
    telling: Telling[W], state: W, context: ViewContext, outline: Outline | None
) -> ChoicesView:
    collection, seat = telling.start.collection, context.viewer.reader
    shelves = ((True, collection.own(context.keepsakes, seat)), (False, collection.ready_made()))
    chosen = state.storyline.outline_of(seat)
    choices = tuple(
        Choice(key, own, each.name or UNTITLED, each.pitch)
        for own, shelf in shelves
        for key, each in shelf.items()
        if not (chosen and (chosen.key, chosen.own) == (key, own))
    )
    op = op_for(telling.start, ChooseAdventure)
    return ChoicesView(op, choices, outline is not None, shelf_url(context.base))
