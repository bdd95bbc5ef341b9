"""Three costs to suggest to the GM when a roll fails."""

from typing import NamedTuple

from games.engine.people import Party
from games.ez.rules.premises import COSTS, EzCard
from games.ez.rules.prompts import in_turn, prompts
from games.ez.rules.state import Challenge, Ez


class Advice(NamedTuple):
    costs: tuple[str, ...]
    # Whether failing would stall the story. None if no card says, and the GM must judge.
    stalls: bool | None


def advice(state: Ez, party: Party, challenge: Challenge, card: EzCard | None) -> Advice:
    """The card's own costs, made up to three with those that suit any failure."""
    prepared = card.suggestion_for(challenge.goal) if card else None
    costs = (*filter(None, prepared.costs if prepared else ()), *_general(state, party, challenge))
    return Advice(costs[:COSTS], prepared.stalls if prepared else None)


def _general(state: Ez, party: Party, challenge: Challenge) -> list[str]:
    others = [each.seat for each in state.players(party) if each.seat != challenge.actor]
    # Whoever spent a token on the roll has a part in how it went.
    involved = [seat for seat in others if seat in challenge.stakes] or others
    friends = [state.character_name(seat, party) for seat in involved]
    friend = in_turn(friends, challenge.number) if friends else ""
    kinds = ("self", "company" if friends else "alone", "situation")
    return [
        in_turn(prompts().costs[kind], challenge.number).format(friend=friend) for kind in kinds
    ]
