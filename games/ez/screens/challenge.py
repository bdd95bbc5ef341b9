"""An open challenge: its card, the Help and Hinder buttons, and the GM's controls."""

from typing import NamedTuple

from games.engine.people import Party, Person
from games.engine.regions import Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.ez.rules.challenges import Correct, SetBack
from games.ez.rules.costs import Advice, advice
from games.ez.rules.resolution import chance
from games.ez.rules.state import GM, Challenge, Ez, holder_name
from games.ez.screens.scenes import playing


class Backer(NamedTuple):
    """Somebody with tokens on one side of a challenge or a vote."""

    name: str
    tokens: int


class ChallengeView(NamedTuple):
    name: str
    goal: str
    specialty: bool
    chance: int
    helping: tuple[Backer, ...]
    hindering: tuple[Backer, ...]


class StakeView(NamedTuple):
    """One holder's Help and Hinder buttons: the stake that each would set, and the odds then."""

    challenge: int
    stake: int
    can_spend: bool
    help: int
    help_chance: int
    hinder: int
    hinder_chance: int


class ProxyView(NamedTuple):
    person: Person
    tokens: int
    buttons: StakeView


class ForAnyoneView(NamedTuple):
    challenge: int
    players: tuple[Person, ...]


class SettleView(NamedTuple):
    number: int
    goal: str
    specialty: bool


class CostsView(NamedTuple):
    number: int
    advice: Advice


class AfterView(NamedTuple):
    number: int
    specialty: bool
    may_succeed_at_a_cost: bool


def card(state: Ez, challenge: Challenge, party: Party) -> Leaf:
    stakes = [(holder_name(holder, party), n) for holder, n in sorted(challenge.stakes.items())]
    view = ChallengeView(
        state.character_name(challenge.actor, party),
        challenge.goal,
        challenge.specialty,
        chance(challenge.specialty, sum(challenge.stakes.values())),
        tuple([Backer(name, tokens) for name, tokens in stakes if tokens > 0]),
        tuple([Backer(name, -tokens) for name, tokens in stakes if tokens < 0]),
    )
    return Leaf("challenge", "games/ez/challenge.html:card", view)


def _buttons(state: Ez, challenge: Challenge, holder: int) -> StakeView:
    stake, held = challenge.stakes.get(holder, 0), state.held(holder)
    most = held if holder == GM else 1
    others = sum(challenge.stakes.values()) - stake
    helps, hinders = min(most, max(stake, 0) + 1), max(-most, min(stake, 0) - 1)
    return StakeView(
        challenge.number,
        stake,
        held > 0,
        helps,
        chance(challenge.specialty, others + helps),
        hinders,
        chance(challenge.specialty, others + hinders),
    )


def own(state: Ez, challenge: Challenge, holder: int) -> Leaf:
    return Leaf("spend", "games/ez/challenge.html:own", _buttons(state, challenge, holder))


def proxy(state: Ez, challenge: Challenge, person: Person) -> Leaf:
    view = ProxyView(person, state.in_hand(person.seat), _buttons(state, challenge, person.seat))
    return Leaf(f"for-{person.seat}", "games/ez/challenge.html:proxy", view)


def for_anyone(challenge: Challenge, players: tuple[Person, ...]) -> Leaf:
    view = ForAnyoneView(challenge.number, players)
    return Leaf("for-anyone", "games/ez/challenge.html:for_anyone", view)


def settle(challenge: Challenge) -> Leaf:
    view = SettleView(challenge.number, challenge.goal, challenge.specialty)
    return Leaf("settle", "games/ez/challenge.html:settle", view)


def after(state: Ez, context: ViewContext, result: tuple[Region, ...]) -> tuple[Region, ...]:
    """The result, and what the GM can still do about the last roll."""
    viewer = context.viewer
    if state.rolled is None or Correct.why_not(state, viewer):
        return result
    last = state.rolled.challenge
    if unpaid := not SetBack.why_not(state, viewer):
        costs = CostsView(last.number, advice(state, context.party, last, playing(state, context)))
        both = (*result, Leaf("costs", "games/ez/challenge.html:costs", costs))
        # One headline, so that the costs are scrolled into view with their failure.
        result = (
            Stack(f"failed-{last.number}", both, "column failed", "div", (("data-headline", ""),)),
        )
    view = AfterView(last.number, last.specialty, unpaid)
    return (*result, Leaf("after", "games/ez/challenge.html:after", view))
