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


class NeedsView(NamedTuple):
    playing: bool
    complication: str
    clock: str
    segments: int
    clock_lasts: bool
    is_finale: bool
    boss: str
    hits: int


class OutcomeView(NamedTuple):
    # The number of the scene that tells it.
    scene: int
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
    if playing and (outline := tonight(state, context)):
        complication = "" if card.finale and not complication else _first(state, outline, card)
    view = NeedsView(
        playing,
        complication,
        card.clock,
        card.segments,
        card.clock_lasts,
        card.finale,
        card.boss,
        boss_hits(state, context.party, card) if card.boss else 0,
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
    # The stories that are read out have N.
    key="s",
    in_play=lambda state: [seat for seat, each in state.cast.items() if each.in_play],
)


def next_step(state: Zero, outline: ZeroOutline, context: ViewContext) -> tuple[Region, ...]:
    """Once the finale has begun: how it came out, and then the way to the ending."""
    seat = context.viewer.reader or 0
    if not state.storyline.progress[seat].has_reached_finale(outline):
        return ()
    card = outline.card(state.storyline.playing(seat) or "")
    if not (card and card.finale and (outline.won or outline.lost)):
        return (_TO_THE_ENDING,)
    is_beaten = state.boss is not None and not state.boss.left
    view = OutcomeView(state.scene + 1, outline.won, outline.lost, is_beaten)
    return (Leaf("outcome", f"{_TEMPLATE}:outcome", view),)


def rest(state: Zero, viewer: Viewer) -> tuple[Region, ...]:
    return _rest(Rest.state_error(state, viewer)) if state.scene else ()


@cache
def _rest(why_not: str | None) -> tuple[Region, ...]:
    return (Leaf("rest", f"{_TEMPLATE}:rest", why_not),)


@cache
def rulings(several_points: bool, recasting: bool) -> Panel:
    form = Leaf("rulings", f"{_TEMPLATE}:rulings", RulingsView(several_points, recasting))
    return Panel("zero-rulings", "Rulings", (form,), "scale")
