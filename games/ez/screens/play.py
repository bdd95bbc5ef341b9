"""Each viewer's layout during the story."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.ez.rules import challenges, votes
from games.ez.rules.premises import Premise
from games.ez.rules.state import SPECIALTY, Ez, Goal, anchor, holder_of
from games.ez.screens import cast, challenge, rulings, scenes, vote
from games.ez.screens.premise import hidden_notes, reveal
from games.ez.screens.questions import own_turns
from games.stories.screens import running

_IDLE = Leaf("spend", "games/ez/play.html:idle")
_PRIMER = (Leaf("primer", "games/ez/premise.html:primer", True),)
# More of the GM's spending rows than this would make a small laptop scroll.
_ROWS_BESIDE_BACKDROP = 2


class BackdropView(NamedTuple):
    premise: Premise | None
    problem: str
    goals: tuple[rulings.GoalView, ...]


class PurseView(NamedTuple):
    anchor: str
    tokens: int


class _Shared(NamedTuple):
    """What is worked out once a tap, for every viewer."""

    everyone: cast.CastRegions
    # The card of the open challenge or vote.
    card: tuple[Region, ...]
    backdrop: tuple[Region, ...]
    # Those that have been found, as anyone but the GM has them.
    clues: tuple[Region, ...]


class _GmControls(NamedTuple):
    """The GM's controls that change only with the characters' names and specialties."""

    who_tries: Leaf
    reminder: tuple[Region, ...]
    vote: Panel
    specialties: Panel


def the_end(state: Ez) -> Layout:
    return Layout(stage=(Leaf("the-end", "games/ez/play.html:the_end", state.premise),))


def layout(state: Ez, context: ViewContext) -> Layout:
    viewer = context.viewer
    everyone, card, backdrop, clues = _shared(state, context.party, context.online)
    told = running.regions(scenes.TELLING, state, context, brief=bool(card))
    focus = card or told.result
    if not focus:
        stage = state.storyline.stage
        # The last answers may still be being typed, but not by the GM who has started a scene.
        if not (stage and (viewer.is_gm or stage.place > 1)):
            focus = own_turns(state, context)
        if not (viewer.is_gm or (stage and (viewer.is_screen or stage.place > 1))):
            backdrop += _PRIMER
    if viewer.is_gm:
        return _dashboard(state, context, everyone, told, focus, backdrop)
    panels = everyone.panels(viewer)
    if viewer.seat is None or viewer.seat not in state.cast:
        return Layout(told.scene + focus + backdrop + clues, everyone.cards, panels=panels)
    mine = state.cast[viewer.seat]
    if not mine.answers.get(SPECIALTY):
        is_late = not (mine.rounds_done or mine.answers)
        focus += (Leaf("late", "games/ez/questions.html:late", is_late),)
    return Layout(
        told.scene
        + focus
        + clues
        + backdrop
        + hidden_notes(state, context)
        + reveal(state, context),
        everyone.cards,
        (_hand(state, viewer),),
        panels=panels,
        my_turn=state.challenge is not None and state.challenge.actor == viewer.seat,
    )


@memoised
def _shared(state: Ez, party: Party, online: frozenset[int]) -> _Shared:
    card: tuple[Region, ...] = ()
    if state.challenge:
        card = (challenge.card(state, state.challenge, party),)
    elif state.vote:
        card = (vote.card(state.vote, party),)
    backdrop, clues = _story_so_far(state.premise, state.problem, state.goals, state.clues)
    return _Shared(cast.regions(state, party, online), card, backdrop, clues)


@memoised
def _story_so_far(
    premise: Premise | None, problem: str, goals: dict[int, Goal], clues: dict[int, str]
) -> tuple[tuple[Region, ...], tuple[Region, ...]]:
    view = BackdropView(premise, problem, rulings.goal_views(goals))
    return (Leaf("backdrop", "games/ez/play.html:backdrop", view),), scenes.found(False, clues)


def _hand(state: Ez, viewer: Viewer) -> Region:
    """The viewer's tokens and buttons: two regions, so that equal buttons are rendered once."""
    holder, spend = holder_of(viewer), _IDLE
    if state.challenge and not challenges.Spend.why_not(state, viewer):
        spend = challenge.own(state, state.challenge, holder)
    elif state.vote and not votes.Cast.why_not(state, viewer):
        spend = vote.own(state, state.vote, holder)
    purse = PurseView(anchor(holder), state.in_hand(holder))
    return Stack("hand", (Leaf("purse", "games/ez/play.html:purse", purse), spend), "hand")


def _proxies(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """The GM spends for others: a row for each player with no screen, and one for the rest."""
    players = tuple(state.players(context.party))
    absent = [each for each in players if each.seat not in context.online]
    if state.challenge:
        rows = [challenge.proxy(state, state.challenge, each) for each in absent]
        rest = challenge.for_anyone(state.challenge, players)
    elif state.vote:
        rows = [vote.proxy(state, state.vote, each) for each in absent]
        rest = vote.for_anyone(state.vote, players)
    else:
        return ()
    return (*rows, rest) if len(absent) < len(players) else tuple(rows)


@memoised
def _gm_controls(actors: tuple[cast.CharacterRow, ...]) -> _GmControls:
    return _GmControls(
        Leaf("who", "games/ez/play.html:who_tries", actors),
        cast.specialties_reminder(actors),
        vote.panel(actors),
        cast.specialties_panel(actors),
    )


def _dashboard(
    state: Ez,
    context: ViewContext,
    everyone: cast.CastRegions,
    told: running.SceneRegions,
    focus: tuple[Region, ...],
    backdrop: tuple[Region, ...],
) -> Layout:
    viewer, controls = context.viewer, _gm_controls(everyone.actors)
    rows: tuple[Region, ...] = ()
    dock: list[Region] = []
    may_open = not challenges.Open.why_not(state, viewer)
    if not may_open:
        rows = _proxies(state, context)
        dock += [_hand(state, viewer)] if state.gm_tokens else []
        dock += [challenge.settle(state.challenge)] if state.challenge else []
        dock += [vote.settle(state.vote)] if state.vote else []
    else:
        dock.append(controls.who_tries)
    card = scenes.playing(state, context)
    if card:
        own = scenes.buttons(may_open, card, state.clues, everyone.actors)
    else:
        own = hidden_notes(state, context)
    has_room = len(rows) <= _ROWS_BESIDE_BACKDROP and (state.goals or not state.storyline.stage)
    stage = (
        *told.scene,
        *challenge.after(state, context, focus),
        *([Stack("proxies", rows, "grid proxies")] if rows else ()),
        *reveal(state, context),
        # A card's buttons come first, or its open notes would push them out of reach.
        Stack("covers", own + told.cards if card else told.cards + own, "covers"),
        *(backdrop if has_room else ()),
    )
    panels = (
        *told.panels,
        controls.vote,
        rulings.panel(state, viewer, everyone.actors),
        controls.specialties,
        *everyone.panels(viewer),
    )
    side = scenes.missed(state, context) + scenes.found(True, state.clues)
    return Layout(stage, controls.reminder + everyone.cards, tuple(dock), side, panels)
