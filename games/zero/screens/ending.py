"""Playing on after a character has left the story, and every screen during and after the ending."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.screens.places import SHELF_LINK
from games.zero.rules.ending import End, PlayOn
from games.zero.rules.state import Character, Zero
from games.zero.screens import exercises, stories, world
from games.zero.screens.fates import FateView, fate

PANEL = Panel("zero-ending", "Ending", (Leaf("ending", "games/zero/ending.html:begin"),), "flag")
_THE_END = Leaf("the-end", "games/zero/ending.html:the_end")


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
    viewer, everyone = context.viewer, collected.everyone.values()
    fates = _fates(collected.everyone)
    panels = () if viewer.is_screen else (cast_panel,)
    if state.phase == "ended":
        links = world.LINKS + (SHELF_LINK,) * viewer.is_gm
        return Layout(stage=(_THE_END, fates), panels=panels, links=links)
    writing = exercises.stage(state, context)
    if viewer.is_screen and writing:
        return Layout(stage=writing)
    if not viewer.is_gm:
        own = [_farewell(each, folded=False) for each in everyone if each.seat == viewer.seat]
        own = own or [Leaf("watching", "games/zero/ending.html:watching", viewer.is_player)]
        return Layout(stage=(*writing, *own, fates), panels=panels, links=world.LINKS)
    dock: tuple[Region, ...] = exercises.next_step(state, context)
    if not (dock or End.why_not(state, viewer)):
        view = EndView(sum(not each.fate for each in everyone), collected.secrets)
        dock = (Leaf("end", "games/zero/ending.html:end", view),)
    return Layout(
        stage=(*writing, *(_farewell(each, folded=True) for each in everyone)),
        dock=dock,
        panels=(stories.panel(state, context, collected), *panels),
        links=world.LINKS,
    )


@memoised
def _fates(everyone: dict[int, Character]) -> Stack:
    cards = (Leaf(f"fate-{n}", "games/zero/ending.html:fate", fate(c)) for n, c in everyone.items())
    return Stack("fates", tuple(cards), "grid z-fates")


def _farewell(character: Character, *, folded: bool) -> Leaf:
    shown, name = fate(character), character.name
    undecided = f"{name}: no fate yet" if folded else f"What becomes of {name}?"
    view = FarewellView(shown, f"{name} {shown.told}" if shown.told else undecided, folded)
    return Leaf(f"farewell-{character.number}", "games/zero/ending.html:farewell", view)
