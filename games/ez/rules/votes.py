"""Player against player: a vote, at one token each."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.reports import Flow
from games.engine.text import OptionalName, listing
from games.ez.rules.settlement import unruled
from games.ez.rules.state import GM, Ez, Vote, anchor, busy, clear_the_table, holder_of, purse_path

Side = Annotated[int, Field(ge=0, le=1)]
Seats = Annotated[list[int], Field(max_length=24)]


def tally(vote: Vote) -> tuple[int, int]:
    second = sum(vote.ballots.values())
    return len(vote.ballots) - second, second


class Call(Move[Ez]):
    """Each side is some characters, or an outcome in words."""

    op = "ez.call_vote"
    who = Who.GM

    first: Seats = Field(default_factory=list)
    second: Seats = Field(default_factory=list)
    first_name: OptionalName = ""
    second_name: OptionalName = ""

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return busy(state)

    def apply(self, state: Ez, context: MoveContext) -> None:
        def side(name: str, seats: list[int]) -> str:
            people = map(context.party.player, dict.fromkeys(seats))
            return name or listing(state.character_name(p.seat, context.party) for p in people)

        sides = side(self.first_name, self.first), side(self.second_name, self.second)
        if not all(sides):
            raise Refusal("Name both sides first: choose characters, or describe each outcome.")
        if set(self.first) & set(self.second) or sides[0] == sides[1]:
            raise Refusal("The two sides must differ, with nobody on both.")
        clear_the_table(state, context)
        state.vote = Vote(number=context.number, sides=sides)
        context.say(
            f"A vote: {sides[0]} against {sides[1]}.",
            concerns=[person.seat for person in context.party.players],
        )


class OnVote(Move[Ez]):
    who = Who.GM
    vote: int

    @classmethod
    def state_error(cls, state: Ez, viewer: Viewer) -> str | None:
        return None if state.vote else "Too late: that vote is over. You kept your token."

    def target(self, state: Ez) -> Vote:
        if state.vote is None or state.vote.number != self.vote:
            raise Refusal("Too late: another vote has begun. You kept your token.")
        return state.vote


class Cast(OnVote):
    op = "ez.vote"
    who = Who.ANYONE

    # None abstains.
    side: Side | None

    def apply(self, state: Ez, context: MoveContext) -> None:
        vote, holder = self.target(state), holder_of(context.viewer)
        if vote.ballots.get(holder) == self.side:
            return
        if self.side is None:
            del vote.ballots[holder]
            context.say(f"{context.name} abstains.", flows=[Flow("stakes", anchor(holder))])
            return
        if not state.held(holder):
            raise Refusal(f"A vote costs a token, and {context.name} has none.")
        context.rely(*purse_path(holder))
        flows = [] if holder in vote.ballots else [Flow(anchor(holder), "stakes")]
        vote.ballots[holder] = self.side
        context.say(f"{context.name} votes for {vote.sides[self.side]}.", flows=flows)


class NameOdd(OnVote):
    op = "ez.name_odd"

    side: Side

    def apply(self, state: Ez, context: MoveContext) -> None:
        vote = self.target(state)
        if vote.odd != self.side:
            vote.odd = self.side
            context.say(
                f"On a tie, odd is {vote.sides[vote.odd]}; even, {vote.sides[1 - vote.odd]}."
            )


class Count(OnVote):
    op = "ez.count"

    def apply(self, state: Ez, context: MoveContext) -> None:
        vote = self.target(state)
        first, second = tally(vote)
        if first == second:
            odd = context.dice.one(6, "odd or even").value % 2
            winner = vote.odd if odd else 1 - vote.odd
            how = f"A tie at {first} each, and the die is {'odd' if odd else 'even'}"
        else:
            winner, how = int(second > first), f"{max(first, second)} to {min(first, second)}"
        spent = dict.fromkeys(vote.ballots, 1)
        for holder in spent:
            state.give(holder, -1)
        if state.unruled_to_gm:
            state.gm_tokens += len(spent)
        else:
            state.out_of_play += len(spent)
        state.vote = None
        context.rely("unruled_to_gm")
        target = anchor(GM) if state.unruled_to_gm else "out"
        context.say(
            f"{how}: {vote.sides[winner]} over {vote.sides[1 - winner]}.",
            verdict=f"Won by {vote.sides[winner]}.",
            notes=[unruled(spent, state.unruled_to_gm, context.party)] if spent else [],
            flows=[Flow("result", target, len(spent))] if spent else [],
            concerns=set(spent) - {GM},
        )


class Cancel(OnVote):
    op = "ez.cancel_vote"

    def apply(self, state: Ez, context: MoveContext) -> None:
        self.target(state)
        state.vote = None
        context.say("The vote is called off. Everyone keeps their tokens.")


MOVES: list[type[Move[Ez]]] = [Call, Cast, NameOdd, Count, Cancel]
