"""Zero Commitment's part of a scene's card, and the GM's controls for rests and rulings."""

from functools import cache
from typing import NamedTuple, cast

from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.stories.screens import running
from games.zero.rules import nudges, world
from games.zero.rules.outline import ZeroCard, ZeroOutline
from games.zero.rules.scenes import NewScene, at_hand, boss_hits
from games.zero.rules.state import Zero
from games.zero.rules.vitals import Rest
from games.zero.screens import deals

_TEMPLATE = "games/zero/scenes.html"
_TO_THE_ENDING = Leaf("to-the-ending", f"{_TEMPLATE}:to_the_ending")
_THE_END = "How it ended"


class NeedsView(NamedTuple):
    playing: bool
    complication: str
    clock: str
    segments: int
    clock_lasts: bool
    is_finale: bool
    boss: str
    hits: int
    # In the finale, the clocks that have run all evening.
    deadlines: tuple[str, ...]
    suggests_writing: bool


class NextSteps(NamedTuple):
    """What is the obvious next step goes in the dock, where no twist can push it out of sight."""

    stage: tuple[Region, ...] = ()
    dock: tuple[Region, ...] = ()


class OutcomeView(NamedTuple):
    # The number of the scene that tells it.
    scene: int
    title: str
    won: str
    lost: str
    is_beaten: bool


class RulingsView(NamedTuple):
    several_points: bool
    recasting: bool


def tonight(state: Zero, context: ViewContext) -> ZeroOutline | None:
    return cast(ZeroOutline | None, running.tonight(TELLING, state, context))


def _needs(state: Zero, card: ZeroCard, playing: bool, context: ViewContext) -> tuple[Region, ...]:
    complication = card.complication
    deadlines: tuple[str, ...] = ()
    if playing and (outline := tonight(state, context)):
        complication = "" if card.finale and not complication else _first(state, outline, card)
        if card.finale:
            lasting = (each.clock for each in outline.scenes if each.clock_lasts)
            deadlines = tuple(dict.fromkeys(name for name in lasting if name in state.clocks))
    has_written = bool(state.tales or state.exercise)
    view = NeedsView(
        playing,
        complication,
        card.clock,
        card.segments,
        card.clock_lasts,
        card.finale,
        card.boss,
        boss_hits(state, context.party, card) if card.boss else 0,
        deadlines,
        playing and state.scene > 1 and not (card.finale or has_written) and len(state.cast) > 1,
    )
    return (Leaf("needs" if playing else f"needs_{card.id}", f"{_TEMPLATE}:needs", view),)


def _first(state: Zero, outline: ZeroOutline, card: ZeroCard) -> str:
    """The spares are about the journey, so they wait until it has begun."""
    is_opening = card is outline.scenes[0] and not card.complication
    return "" if is_opening else next(iter(at_hand(state, outline, card)), "")


def _ideas(state: Zero, outline: ZeroOutline | None, context: ViewContext) -> list[str]:
    ideas = nudges.ideas(
        state,
        context.party,
        context.overlooked,
        world.legends(context.keepsakes_of(world.LEGEND)),
        world.lore(context.keepsakes_of(world.LORE)),
    )
    # One of the adventure's complications ends each three.
    for at, spare in enumerate(at_hand(state, outline, None) if outline else ()):
        ideas.insert(3 * at + 2, spare)
    return ideas


TELLING = running.Telling(
    start=NewScene,
    needs=_needs,
    ideas=_ideas,
    about=deals.about,
    makers=(deals.DEAL_IN_PANEL,),
    # The stories that are read out have N.
    key="s",
    in_play=lambda state: [seat for seat, each in state.cast.items() if each.in_play],
)


def next_steps(state: Zero, outline: ZeroOutline, context: ViewContext) -> NextSteps:
    """Once the finale has begun: how it came out, and then the way to the ending."""
    place = running.bookmark(TELLING, state, context)
    if not place.has_reached_finale:
        return NextSteps()
    in_finale = bool(place.card and place.card.finale)
    is_told = not in_finale and any(each.title == _THE_END for each in state.played.values())
    if is_told or not (outline.won or outline.lost):
        return NextSteps(dock=(_TO_THE_ENDING,))
    is_beaten = in_finale and state.boss is not None and not state.boss.left
    view = OutcomeView(state.scene + 1, _THE_END, outline.won, outline.lost, is_beaten)
    outcome = (Leaf("outcome", f"{_TEMPLATE}:outcome", view),)
    if is_beaten:
        return NextSteps(dock=outcome)
    return NextSteps(outcome, () if in_finale else (_TO_THE_ENDING,))


def clock(state: Zero, context: ViewContext) -> str:
    """The name of the clock that this scene's card started for itself, if it did."""
    card = cast(ZeroCard | None, running.current_card(TELLING, state, context))
    return card.clock if card and not card.clock_lasts else ""


def rest(state: Zero, viewer: Viewer) -> tuple[Region, ...]:
    return _rest(Rest.state_error(state, viewer)) if state.scene else ()


@cache
def _rest(why_not: str | None) -> tuple[Region, ...]:
    return (Leaf("rest", f"{_TEMPLATE}:rest", why_not),)


@cache
def rulings(several_points: bool, recasting: bool) -> Panel:
    form = Leaf("rulings", f"{_TEMPLATE}:rulings", RulingsView(several_points, recasting))
    return Panel("zero-rulings", "Rulings", (form,), "scale")
