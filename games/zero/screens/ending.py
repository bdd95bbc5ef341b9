"""Playing on after a character has left the story, and every screen during and after the ending."""

from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.screens.places import SHELF_LINK
from games.zero.rules.ending import End, PlayOn
from games.zero.rules.state import Character, Zero, by_number
from games.zero.screens import exercises, stories, world
from games.zero.screens.fates import FateView, fate

PANEL = Panel("zero-ending", "Ending", (Leaf("ending", "games/zero/ending.html:begin"),), "flag")
_THE_END = Leaf("the-end", "games/zero/ending.html:the_end")
# Every screen is sent their epilogues at once. Any more are a tap away.
MOST_ON_STAGE = 30


class DepartedView(NamedTuple):
    fate: FateView
    plays_on: bool
    may_be_ghost: bool
    may_be_enemy: bool


class FarewellView(NamedTuple):
    fate: FateView
    heading: str
    # The GM has everyone's, so each is folded away.
    folded: bool


class EarlierView(NamedTuple):
    number: int
    may_open: bool


class EndView(NamedTuple):
    # How many characters have no fate, and how many tales are still secret.
    undecided: int
    secrets: int


def departed(character: Character) -> Leaf:
    may_be_ghost = character.role != "ghost" and not PlayOn.ghost_error(character)
    view = DepartedView(
        fate(character), bool(character.role), may_be_ghost, character.role != "enemy"
    )
    return Leaf("departed", "games/zero/ending.html:departed", view)


def layout(
    state: Zero, context: ViewContext, collected: stories.Collected, cast_panel: Panel
) -> Layout:
    viewer, is_over = context.viewer, state.phase == "ended"
    latest, earlier, fates = _line_up(state.cast, state.past)
    panels: tuple[Panel, ...] = () if viewer.is_screen else (cast_panel,)
    more: tuple[Region, ...] = ()
    if earlier:
        view = EarlierView(len(earlier), not viewer.is_screen)
        more = (Leaf("earlier-fates", "games/zero/ending.html:earlier", view),)
        listed = partial(_earlier, earlier, viewer, is_over)
        panels += (Panel("zero-earlier", "Earlier characters", (), "", listed),) * view.may_open
    if is_over:
        links = world.LINKS + (SHELF_LINK,) * viewer.is_gm
        return Layout(stage=(_THE_END, fates, *more), panels=panels, links=links)
    writing = exercises.stage(state, context)
    if viewer.is_screen and writing:
        return Layout(stage=writing)
    if not viewer.is_gm:
        own = [_farewell(each, folded=False) for each in latest if each.seat == viewer.seat]
        own = own or [Leaf("watching", "games/zero/ending.html:watching", viewer.is_player)]
        return Layout(stage=(*writing, *own, fates, *more), panels=panels, links=world.LINKS)
    dock: tuple[Region, ...] = exercises.next_step(state, context)
    if not (dock or End.why_not(state, viewer)):
        ending = EndView(sum(not each.fate for each in latest), collected.secrets)
        dock = (Leaf("end", "games/zero/ending.html:end", ending),)
    return Layout(
        stage=(*writing, *(_farewell(each, folded=True) for each in latest), *more),
        dock=dock,
        panels=(stories.panel(state, context, collected), *panels),
        links=world.LINKS,
    )


@memoised
def _line_up(
    cast: dict[int, Character], past: dict[int, Character]
) -> tuple[list[Character], list[Character], Stack]:
    """Those on the stage, the replaced characters that it has no room for, and its cards."""
    everyone = by_number(cast, past)
    left_out = sorted(past)[: max(0, len(everyone) - MOST_ON_STAGE)]
    latest = [each for number, each in everyone.items() if number not in left_out]
    fates = Stack("fates", tuple(map(_card, latest)), "grid z-fates")
    return latest, [past[number] for number in left_out], fates


def _earlier(characters: list[Character], viewer: Viewer, is_over: bool) -> tuple[Region, ...]:
    return tuple(
        _farewell(each, folded=True)
        if not is_over and (viewer.is_gm or each.seat == viewer.seat)
        else _card(each)
        for each in characters
    )


def _card(character: Character) -> Leaf:
    return Leaf(f"fate-{character.number}", "games/zero/ending.html:fate", fate(character))


def _farewell(character: Character, *, folded: bool) -> Leaf:
    shown, name = fate(character), character.name
    undecided = f"{name}: no fate yet" if folded else f"What becomes of {name}?"
    view = FarewellView(shown, f"{name} {shown.told}" if shown.told else undecided, folded)
    return Leaf(f"farewell-{character.number}", "games/zero/ending.html:farewell", view)
