"""Screens before the story: the premise, then the questions."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.ez.rules.premises import SAVED, Draft, Premise, Secret, blank, ready_made, saved
from games.ez.rules.preparation import saved_copy
from games.ez.rules.questions import ROUNDS, Pass, Start
from games.ez.rules.state import Ez
from games.ez.rules.story import Reveal
from games.ez.rules.wording import Question, questions_for


class Choice(NamedTuple):
    key: str
    own: bool
    premise: Premise
    chosen: bool


class EditorView(NamedTuple):
    draft: Draft
    # It is tonight's premise, and not a new one.
    editing: bool = False
    is_saved: bool = False


class SecretView(NamedTuple):
    secret: Secret
    may_edit: bool
    may_reveal: bool
    is_saved: bool


class TurnView(NamedTuple):
    person: Person
    round: int
    questions: tuple[Question, ...]
    is_mine: bool
    # The GM and the player can type the answers.
    may_type: bool
    is_up: bool


class OrderRow(NamedTuple):
    person: Person
    rounds_done: int
    is_up: bool


# Fetches what the GM has saved at other tables, when it appears and when they come back to it.
_FETCH = Leaf("fetch-saved", "games/ez/premise.html:fetch_saved")


def _call_players(context: ViewContext) -> tuple[Region, ...]:
    needed = context.viewer.is_gm and not context.party.players
    return (Leaf("call-players", "games/table/invite.html:nobody"),) if needed else ()


def secret(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """The viewer's own hidden problem and notes, if they are the GM or have prepared any."""
    viewer = context.viewer
    own = state.secrets.get(viewer.seat or 0) if viewer.seat == viewer.reader else None
    if own is None and not viewer.is_gm:
        return ()
    is_saved = viewer.seat in state.saved_as
    view = SecretView(
        own or Secret(), viewer.is_gm, Reveal.why_not(state, viewer) is None, is_saved
    )
    leaf = Leaf("secret", "games/ez/premise.html:secret", view)
    return (leaf, _FETCH) if viewer.is_gm and (is_saved or state.phase == "preparing") else (leaf,)


def preparing(state: Ez, context: ViewContext) -> Layout:
    told = Leaf("premise", "games/ez/premise.html:told", state.premise)
    if not context.viewer.is_gm:
        return Layout(
            stage=(told, Leaf("primer", "games/ez/premise.html:primer", False)), gathering=True
        )
    gm, keepsakes = context.party.chair, context.keepsakes_of(SAVED)
    copy = saved_copy(state, keepsakes, gm)
    choices = (
        *(
            Choice(key, True, each.told, bool(copy and key == copy[0]))
            for key, each in saved(keepsakes).items()
        ),
        *(
            Choice(key, False, each.told, not copy and each.told == state.premise)
            for key, each in ready_made().items()
        ),
    )
    new = Leaf("new", "games/ez/premise.html:editor", EditorView(state.drafts.get(gm) or blank()))
    panels = [Panel("ez-write", "Write a premise", (new,))]
    library = Leaf("library", "games/ez/premise.html:library", (choices, state.premise is not None))
    if state.premise is None or Start.why_not(state, context.viewer):
        return Layout(
            (library, _FETCH), dock=_call_players(context), panels=tuple(panels), gathering=True
        )
    draft = Draft.of(state.premise, state.secrets.get(gm, Secret()))
    edit = Leaf("edit", "games/ez/premise.html:editor", EditorView(draft, True, copy is not None))
    panels.append(Panel("ez-edit", "Edit", (edit,)))
    start = Leaf(
        "start", "games/ez/questions.html:start", tuple(p[:2] for p in context.party.players)
    )
    return Layout(
        stage=(told, *secret(state, context), library),
        dock=(*_call_players(context), start),
        panels=tuple(panels),
        gathering=True,
    )


def _turn(state: Ez, context: ViewContext, person: Person, number: int) -> Leaf:
    seat, viewer = person.seat, context.viewer
    asked = tuple(q for q in questions_for(state, context.party, seat) if q.round == number)
    mine = viewer.seat == seat
    is_up = seat == state.turn and number == state.cast[seat].rounds_done + 1
    view = TurnView(person, number, asked, mine, mine or viewer.is_gm, is_up)
    return Leaf(f"asking-{seat}-{number}", "games/ez/questions.html:turn", view)


def own_turns(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """The turns that the viewer can type in, passed ones too, so that no box goes in mid-word."""
    return tuple(
        _turn(state, context, person, number)
        for number in range(1, ROUNDS + 1)
        for person in state.players(context.party)
        if context.viewer.is_gm or context.viewer.seat == person.seat
        if number <= state.cast[person.seat].rounds_done + 1
    )


def asking(state: Ez, context: ViewContext) -> Layout:
    viewer, party = context.viewer, context.party
    stage = list(own_turns(state, context))
    dock = list(_call_players(context))
    if state.turn is not None and state.turn in party.seated:
        number, mine = state.cast[state.turn].rounds_done + 1, viewer.seat == state.turn
        if not (mine or viewer.is_gm):
            stage.append(_turn(state, context, party.seated[state.turn], number))
        if Pass.why_not(state, viewer) is None:
            dock.append(Leaf("pass", "games/ez/questions.html:onward", (state.turn, number, mine)))
    if viewer.is_gm:
        order = tuple(
            OrderRow(each, state.cast[each.seat].rounds_done, each.seat == state.turn)
            for each in state.players(party)
        )
        stage.append(Leaf("order", "games/ez/questions.html:order", (order, ROUNDS)))
    if not viewer.is_screen:
        stage.append(Leaf("premise", "games/ez/premise.html:folded", state.premise))
    return Layout(
        stage=(*stage, *secret(state, context)),
        dock=tuple(dock),
        my_turn=viewer.is_player and viewer.seat == state.turn,
    )
