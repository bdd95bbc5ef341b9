"""The two rounds of questions that make the characters."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Region
from games.engine.view_context import ViewContext
from games.ez.rules.questions import ROUNDS, Jump, Pass
from games.ez.rules.state import Ez
from games.ez.rules.wording import Question, questions_for
from games.ez.screens.premise import call_players, hidden_notes


class TurnView(NamedTuple):
    person: Person
    round: int
    heading: str
    questions: tuple[Question, ...]
    # The GM and the player can type the answers.
    may_type: bool
    is_up: bool


class PassView(NamedTuple):
    seat: int
    round: int
    is_mine: bool


class OrderRow(NamedTuple):
    person: Person
    rounds_done: int
    is_up: bool


class OrderView(NamedTuple):
    rows: tuple[OrderRow, ...]
    rounds: int


def _turn(state: Ez, context: ViewContext, person: Person, number: int) -> Leaf:
    seat, viewer = person.seat, context.viewer
    asked = tuple(q for q in questions_for(state, context.party, seat) if q.round == number)
    mine = viewer.seat == seat
    is_up = seat == state.turn and number == state.cast[seat].rounds_done + 1
    if is_up:
        heading = "Your turn" if mine else f"Over to {person.name}"
    else:
        heading = "Your answers" if mine else f"{person.name}’s answers"
    view = TurnView(person, number, heading, asked, mine or viewer.is_gm, is_up)
    return Leaf(f"asking-{seat}-{number}", "games/ez/questions.html:turn", view)


def own_turns(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """The turns that the viewer can type in. Past ones stay, so that no box vanishes mid-word."""
    return tuple(
        _turn(state, context, person, number)
        for number in range(1, ROUNDS + 1)
        for person in state.players(context.party)
        if context.viewer.is_gm or context.viewer.seat == person.seat
        if number <= state.cast[person.seat].rounds_done + 1
    )


def layout(state: Ez, context: ViewContext) -> Layout:
    viewer, party = context.viewer, context.party
    stage = list(own_turns(state, context))
    dock = list(call_players(context))
    if state.turn is not None and state.turn in party.seated:
        number, mine = state.cast[state.turn].rounds_done + 1, viewer.seat == state.turn
        if not (mine or viewer.is_gm):
            stage.append(_turn(state, context, party.seated[state.turn], number))
        if not Pass.why_not(state, viewer):
            view = PassView(state.turn, number, mine)
            dock.append(Leaf("pass", "games/ez/questions.html:onward", view))
    if not Jump.why_not(state, viewer):
        rows = tuple(
            OrderRow(each, state.cast[each.seat].rounds_done, each.seat == state.turn)
            for each in state.players(party)
        )
        stage.append(Leaf("order", "games/ez/questions.html:order", OrderView(rows, ROUNDS)))
    if not viewer.is_screen:
        stage.append(Leaf("premise", "games/ez/premise.html:folded", state.premise))
    return Layout(
        stage=(*stage, *hidden_notes(state, context)),
        dock=tuple(dock),
        my_turn=viewer.is_player and viewer.seat == state.turn,
    )
