"""Two rounds of questions, clockwise, which make the characters."""

from collections.abc import Mapping

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.engine.reports import Flow
from games.engine.text import NAME_LIMIT, OptionalLine, OptionalName
from games.ez.rules.preparation import take_up_edits
from games.ez.rules.state import NAME, STARTING_TOKENS, Ez, anchor
from games.ez.rules.wording import store_wording, written

ROUNDS = 2


def next_turn(state: Ez, party: Party) -> int | None:
    """The next player clockwise who has answered least. A new round starts where the first did."""
    seats = [person.seat for person in party.players]
    done = {seat: state.cast[seat].rounds_done for seat in seats}
    start = seats.index(state.first) if state.first in seats else 0
    if state.turn in seats and (len(set(done.values())) > 1):
        start = seats.index(state.turn) + 1
    waiting = [seat for seat in seats[start:] + seats[:start] if done[seat] < ROUNDS]
    return min(waiting, key=done.__getitem__, default=None)


def deal(state: Ez, party: Party) -> list[Flow]:
    undealt = [person.seat for person in party.players if not state.cast[person.seat].dealt]
    for seat in undealt:
        state.cast[seat].tokens = state.cast[seat].dealt = STARTING_TOKENS
    return [Flow("bank", anchor(seat), STARTING_TOKENS) for seat in undealt]


def _begin_story(state: Ez, context: MoveContext) -> None:
    state.phase, state.turn = "playing", None
    context.say(
        "The cast is ready, and each player has three tokens.",
        flows=deal(state, context.party),
        concerns=[person.seat for person in context.party.players],
    )


def _ask(state: Ez, context: MoveContext, seat: int) -> None:
    state.turn = seat
    number = state.cast[seat].rounds_done + 1
    context.say(
        f"Round {'one' if number == 1 else 'two'}: over to {context.party.name(seat)}.",
        concerns=[seat],
    )


class Start(Move[Ez]):
    op = "ez.start"
    who = Who.GM

    # By default, the player on the GM's left.
    first: int | None = None

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        if state.phase != "preparing":
            return "The questions have begun already."
        return None if state.premise else "Choose or write a premise first."

    def apply(self, state: Ez, context: MoveContext) -> None:
        if not context.party.players:
            raise Refusal("Nobody has joined yet. Show the QR code, or add a seat under Seats.")
        first = context.party.players[0] if self.first is None else context.party.player(self.first)
        state.phase, state.first = "questions", first.seat
        take_up_edits(state, context)
        context.rely("premise")
        _ask(state, context, first.seat)


class Asking(Move[Ez]):
    who = Who.GM

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return None if state.phase == "questions" else "The questions are not being asked now."


class Pass(Asking):
    """End a player's turn: answered, or skipped to be returned to."""

    op = "ez.pass"
    who = Who.ANYONE

    seat: int
    round: int
    skip: bool = False

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        mine = viewer.is_gm or viewer.seat == state.turn
        return super().state_error(state, viewer) or (None if mine else "It is not your turn yet.")

    def apply(self, state: Ez, context: MoveContext) -> None:
        if state.turn != self.seat or state.cast[self.seat].rounds_done + 1 != self.round:
            raise Refusal("That turn has ended already.")
        if self.skip:
            seats = [person.seat for person in context.party.players]
            at = seats.index(self.seat)
            others = [s for s in seats[at + 1 :] + seats[:at] if state.cast[s].rounds_done < ROUNDS]
            if not others:
                raise Refusal("Everyone else has finished. Answer now, or begin the story.")
            _ask(state, context, min(others, key=lambda seat: state.cast[seat].rounds_done))
            return
        state.cast[self.seat].rounds_done += 1
        store_wording(state, context.party, self.seat)
        following = next_turn(state, context.party)
        if following is None:
            _begin_story(state, context)
        else:
            _ask(state, context, following)


class Jump(Asking):
    op = "ez.jump"

    seat: int

    def apply(self, state: Ez, context: MoveContext) -> None:
        character = state.cast[context.party.player(self.seat).seat]
        if state.turn != self.seat:
            character.rounds_done = min(character.rounds_done, ROUNDS - 1)
            _ask(state, context, self.seat)


class Begin(Asking):
    op = "ez.begin"

    def apply(self, state: Ez, context: MoveContext) -> None:
        _begin_story(state, context)


class Answer(Move[Ez]):
    """Typing is optional, and can be done at any time."""

    op = "ez.answer"
    who = Who.PLAYER

    question: OptionalName
    answer: OptionalLine

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        if state.phase == "preparing":
            return "The questions have not begun."
        return None if viewer.seat in state.cast else "This story ended before you arrived."

    def stored(self, state: Ez, context: MoveContext) -> Mapping[str, object]:
        return {"answer": state.cast[context.seat].answers.get(self.question, "")}

    def apply(self, state: Ez, context: MoveContext) -> None:
        questions = written(state.premise)
        if self.question not in questions:
            raise Refusal("That question is not being asked. Reload the page.")
        if self.question == NAME and len(self.answer) > NAME_LIMIT:
            raise Refusal(f"A name can have at most {NAME_LIMIT} characters.")
        character = state.cast[context.seat]
        character.answers[self.question] = self.answer
        character.replies_to[self.question] = questions[self.question]
        store_wording(state, context.party, context.seat)


MOVES: list[type[Move[Ez]]] = [Start, Pass, Jump, Begin, Answer]
