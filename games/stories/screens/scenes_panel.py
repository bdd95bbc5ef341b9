"""The GM's Scenes panel: every card of tonight's adventure, and the choice of another."""

from functools import partial
from typing import Any, Literal, NamedTuple

from games.engine import folds
from games.engine.keepsakes import Keepsake
from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.rules.collection import Collection, OutlineRef
from games.stories.rules.moves import ChooseAdventure, FinishAt, SkipScene, op_for
from games.stories.rules.outline import Outline, SceneCard
from games.stories.rules.scenes import StartScene, W
from games.stories.screens import cards
from games.stories.screens.places import editor_url, shelf_url
from games.stories.screens.shelf import UNTITLED
from games.stories.screens.telling import Telling, next_place, tonight

_TEMPLATE = "games/stories/scenes_panel.html"
# An adventure of up to this many characters comes with the panel, as does a shelf of up to this
# many others. Beyond that, each fold is loaded when it is opened.
LONGEST_SENT_WHOLE = 24_000
MOST_CHOICES_SENT = 16
_ABOUT, _OTHERS = "scenes-about", "scenes-others"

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


def fold_panels(
    telling: Telling[W], state: W, context: ViewContext, outline: Outline | None
) -> tuple[Panel, ...]:
    """What goes in the folds that `contents` may leave unloaded."""
    if outline is None:
        return ()
    fillers = {
        _OTHERS: lambda: _choices(telling, context, _on_offer(telling, state, context), outline)
    }
    if _is_long(outline):
        fillers[_ABOUT] = partial(telling.about, state, outline, context)
        for card in outline.scenes:
            fillers[_name(card, "fold")] = partial(_inside, telling, state, context, card)
    return tuple(Panel(name, "", (), "", filler) for name, filler in fillers.items())


@memoised
def _is_long(outline: Outline) -> bool:
    return len(outline.model_dump_json()) > LONGEST_SENT_WHOLE


def _name(card: SceneCard, part: str) -> str:
    # No card's id has an underscore, so these cannot clash with each other.
    return f"scenes_{card.id}_{part}"


def contents(telling: Telling[W], state: W, context: ViewContext) -> tuple[Region, ...]:
    start, outline = telling.start, tonight(telling, state, context)
    make_up = MakeUpView(start.op, next_place(telling, state))
    finish = FinishView(op_for(start, FinishAt), state.storyline.finish)
    forms = (
        Leaf("scenes-make-up", f"{_TEMPLATE}:make_up", make_up),
        Leaf("scenes-finish", f"{_TEMPLATE}:finish", finish),
    )
    offered = _on_offer(telling, state, context)
    choices = _choices(telling, context, offered, outline)
    if outline is None:
        return (*telling.makers, *choices, *forms)
    others = folds.fold(_OTHERS, Leaf(f"{_OTHERS}-heading", f"{_TEMPLATE}:others"), choices, "card")
    if len(offered) > MOST_CHOICES_SENT:
        others = folds.unloaded(others)
    return (*_adventure(telling, state, context, outline), *forms, others)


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
    is_long, place = _is_long(outline), next_place(telling, state)
    rows = tuple(
        _row(
            card.id,
            telling.start,
            card,
            (statuses.get(card.id, "waiting"), place),
            None if is_long else _inside(telling, state, context, card),
        )
        for card in outline.scenes
    )
    ref = progress.outline
    view = AdventureView(
        outline.name or UNTITLED, editor_url(context.base, ref), ref.own, is_empty=not rows
    )
    about = telling.about(state, outline, context)
    cover = cards.cover(_ABOUT, "What is really going on", about)
    return (
        Leaf("scenes-adventure", f"{_TEMPLATE}:adventure", view),
        *((folds.unloaded(cover) if is_long else cover,) if about else ()),
        *((Stack("scenes-list", rows, "scene-list", "ol"),) if rows else ()),
    )


@memoised
def _row(
    id: str,
    start: type[StartScene[Any]],
    card: SceneCard,
    standing: tuple[Status, int],
    inside: tuple[Region, ...] | None,
) -> Stack:
    """With nothing `inside`, its fold is loaded when it is opened."""
    name, (status, place) = _name(card, "fold"), standing
    row = RowView(id, cards.title_of(card), status, card.finale)
    buttons = ButtonsView(row, start.op, op_for(start, SkipScene), place)
    heading = Leaf(_name(card, "heading"), f"{_TEMPLATE}:heading", row)
    fold = folds.fold(name, heading, inside or ())
    if inside is None:
        fold = folds.unloaded(fold, "long-card")
    children = (fold, Leaf(_name(card, "buttons"), f"{_TEMPLATE}:buttons", buttons))
    return Stack(_name(card, "row"), children, "", "li")


def _inside(
    telling: Telling[W], state: W, context: ViewContext, card: SceneCard
) -> tuple[Region, ...]:
    text = cards.card_text(_name(card, "text"), card, aloud=True)
    inside = (text, *telling.needs(state, card, False, context))
    if (ref := state.storyline.outline_of(context.viewer.reader)) and ref.own:
        link = editor_url(context.base, ref, scene=card.id)
        inside += (Leaf(_name(card, "edit"), f"{_TEMPLATE}:edit", link),)
    return inside


def _choices(
    telling: Telling[W], context: ViewContext, choices: tuple[Choice, ...], outline: Outline | None
) -> tuple[Region, ...]:
    op = op_for(telling.start, ChooseAdventure)
    view = ChoicesView(op, choices, outline is not None, shelf_url(context.base))
    return (Leaf("scenes-choices", f"{_TEMPLATE}:choices", view),)


def _on_offer(telling: Telling[W], state: W, context: ViewContext) -> tuple[Choice, ...]:
    seat = context.viewer.reader
    chosen = state.storyline.outline_of(seat)
    return _shelved(seat, telling.start.collection, context.keepsakes, chosen)


@memoised
def _shelved(
    seat: int | None,
    collection: Collection[Outline],
    keepsakes: tuple[Keepsake, ...],
    chosen: OutlineRef | None,
) -> tuple[Choice, ...]:
    shelves = ((True, collection.own(keepsakes, seat)), (False, collection.ready_made()))
    return tuple(
        Choice(key, own, each.name or UNTITLED, each.pitch)
        for own, shelf in shelves
        for key, each in shelf.items()
        if not (chosen and (chosen.key, chosen.own) == (key, own))
    )
