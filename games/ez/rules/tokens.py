"""Tokens that no roll moves: the GM's corrections, and the house rules."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import Flow
from games.engine.text import count
from games.ez.rules.state import GM, Ez, anchor, holder_name
from games.ez.rules.story import Ruling

MOST_GRANTED = 20
MOST_BY_HAND = 999
# As a holder, the tokens that are out of play.
OUT = -1


class SetTokens(Ruling):
    op = "ez.set_tokens"

    # A player's seat, `GM` or `OUT`.
    holder: int
    # As the cast shows them: a token that is staked stays staked, and is not counted.
    tokens: Annotated[int, Field(ge=0, le=MOST_BY_HAND)]

    def apply(self, state: Ez, context: MoveContext) -> None:
        holder, is_seat = self.holder, self.holder not in (GM, OUT)
        if is_seat:
            context.party.player(holder)
        before = state.out_of_play if holder == OUT else state.in_hand(holder)
        more = self.tokens - before
        if not more:
            return
        state.by_hand[holder] = state.by_hand.get(holder, 0) + more
        context.rely("phase")
        now = count(self.tokens, "token")
        if holder == OUT:
            state.out_of_play += more
            what, place = f"{now} out of play", "out"
        else:
            state.give(holder, more)
            what, place = f"{holder_name(holder, context.party)} has {now}", anchor(holder)
        if more < 0:
            # Otherwise an undo could put back a stake that its holder can no longer cover.
            context.rely("challenge", "stakes", holder)
            context.rely("vote", "ballots", holder)
        context.say(
            f"Set by hand: {what}, not {before}.",
            flows=[Flow("bank", place, more) if more > 0 else Flow(place, "bank", -more)],
            concerns=[holder] * is_seat,
        )


class Grant(Ruling):
    op = "ez.grant"

    seat: int
    # How many they will then have been dealt in all.
    dealt: int

    def apply(self, state: Ez, context: MoveContext) -> None:
        person = context.party.player(self.seat)
        character = state.cast[person.seat]
        if self.dealt != character.dealt + 1:
            raise Refusal(f"{person.name} has had that token already.")
        if character.tokens >= MOST_GRANTED:
            raise Refusal(f"{person.name} has {MOST_GRANTED} tokens, which is the most.")
        character.tokens += 1
        character.dealt += 1
        flows = [Flow("bank", anchor(person.seat))]
        context.say(
            f"House rule: {person.name} gets an extra token.", flows=flows, concerns=[self.seat]
        )


class SetUnruled(Move[Ez]):
    op = "ez.set_unruled"
    who = Who.GM

    to_gm: bool

    def apply(self, state: Ez, context: MoveContext) -> None:
        if state.unruled_to_gm != self.to_gm:
            state.unruled_to_gm = self.to_gm
            where = "go to the GM" if self.to_gm else "leave play"
            context.say(f"From now on, tokens that the rules do not place {where}.")


MOVES: list[type[Move[Ez]]] = [SetTokens, Grant, SetUnruled]
