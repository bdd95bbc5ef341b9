"""An open vote: its card, the ballots, and the GM's controls."""

from typing import NamedTuple

from games.engine.people import Party, Person
from games.engine.regions import Leaf, Panel
from games.ez.rules.state import Ez, Vote, holder_name
from games.ez.rules.votes import tally
from games.ez.screens.cast import CharacterRow
from games.ez.screens.challenge import Backer


class SideView(NamedTuple):
    name: str
    is_odd: bool
    backers: tuple[Backer, ...]


class BallotView(NamedTuple):
    vote: int
    sides: tuple[str, str]
    side: int | None
    can_spend: bool


class ProxyView(NamedTuple):
    person: Person
    tokens: int
    ballot: BallotView


class ForAnyoneView(NamedTuple):
    vote: int
    sides: tuple[str, str]
    players: tuple[Person, ...]


class SettleView(NamedTuple):
    number: int
    # The side that an even die favours.
    even: int
    tied: bool


def card(vote: Vote, party: Party) -> Leaf:
    ballots, sides = sorted(vote.ballots.items()), []
    for side, name in enumerate(vote.sides):
        backers = tuple(Backer(holder_name(h, party), 1) for h, on in ballots if on == side)
        sides.append(SideView(name, side == vote.odd, backers))
    return Leaf("vote", "games/ez/vote.html:card", tuple(sides))


def _ballot(state: Ez, vote: Vote, holder: int) -> BallotView:
    return BallotView(vote.number, vote.sides, vote.ballots.get(holder), state.held(holder) > 0)


def own(state: Ez, vote: Vote, holder: int) -> Leaf:
    return Leaf("spend", "games/ez/vote.html:own", _ballot(state, vote, holder))


def proxy(state: Ez, vote: Vote, person: Person) -> Leaf:
    view = ProxyView(person, state.in_hand(person.seat), _ballot(state, vote, person.seat))
    return Leaf(f"for-{person.seat}", "games/ez/vote.html:proxy", view)


def for_anyone(vote: Vote, players: tuple[Person, ...]) -> Leaf:
    view = ForAnyoneView(vote.number, vote.sides, players)
    return Leaf("for-anyone", "games/ez/vote.html:for_anyone", view)


def settle(vote: Vote) -> Leaf:
    first, second = tally(vote)
    view = SettleView(vote.number, 1 - vote.odd, first == second)
    return Leaf("settle", "games/ez/vote.html:settle", view)


def panel(actors: tuple[CharacterRow, ...]) -> Panel:
    form = Leaf("call", "games/ez/vote.html:call", actors)
    return Panel("ez-vote", "Player against player", (form,))
