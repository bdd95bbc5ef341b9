"""Screens during the story."""

from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.ez.rules import challenges, tokens, votes
from games.ez.rules.resolution import chance
from games.ez.rules.state import GM, SPECIALTY, Challenge, Ez, Vote, anchor, holder_name, holder_of
from games.ez.screens.before import own_turns, secret

# The names on one side of a challenge or a vote, each with its tokens.
Backers = tuple[tuple[str, int], ...]

_IDLE = Leaf("spend", "games/ez/play.html:idle")
_END = Leaf("end", "games/ez/rulings.html:end")
# More of the GM's spending rows than this would make a small laptop scroll.
_ROWS_BESIDE_BACKDROP = 2
_PRIMER = (Leaf("primer", "games/ez/premise.html:primer", True),)


class ChallengeView(NamedTuple):
    name: str
    goal: str
    specialty: bool
    chance: int
    helping: Backers
    hindering: Backers


class StakeView(NamedTuple):
    """One holder's Help and Hinder buttons: the stake that each would set, and the odds then."""

    challenge: int
    stake: int
    can_spend: bool
    help: int
    help_chance: int
    hinder: int
    hinder_chance: int


class VoteView(NamedTuple):
    number: int
    sides: tuple[str, str]
    backers: tuple[Backers, ...]
    odd: int
    tied: bool


class BallotView(NamedTuple):
    vote: int
    sides: tuple[str, str]
    side: int | None
    can_spend: bool


class Actor(NamedTuple):
    seat: int
    name: str
    specialty: str
    next_dealt: int


class PurseView(NamedTuple):
    holder: int
    name: str
    tokens: int
    # What each of the two buttons would make it, if it can go that way.
    fewer: int | None
    more: int | None


class GoalView(NamedTuple):
    number: int
    text: str
    groundwork: int
    done: int
    next_done: int


def playing(state: Ez, context: ViewContext) -> Layout:
    viewer = context.viewer
    if state.phase == "ended":
        return Layout(stage=(Leaf("the-end", "games/ez/play.html:the_end", state.premise),))
    scene, backdrop = context.once(
        "ez.scene", (state, context.party), lambda: _scene(state, context)
    )
    scene = scene or context.result
    if not scene:
        # Nothing has been tried yet, and the last answers may still be being typed.
        scene = own_turns(state, context)
        backdrop += () if viewer.is_gm else _PRIMER
    if viewer.is_gm:
        return _dashboard(state, context, scene, backdrop)
    if viewer.seat not in state.cast:
        return Layout(stage=(*scene, *backdrop))
    mine = state.cast[holder_of(viewer)]
    is_late = not (mine.rounds_done or mine.answers)
    late = (
        ()
        if mine.answers.get(SPECIALTY)
        else (Leaf("late", "games/ez/questions.html:late", is_late),)
    )
    return Layout(
        stage=(*scene, *late, *backdrop, *secret(state, context)),
        dock=(_hand(state, context),),
        my_turn=state.challenge is not None and state.challenge.actor == viewer.seat,
    )


def _scene(state: Ez, context: ViewContext) -> tuple[tuple[Region, ...], tuple[Region, ...]]:
    backdrop: tuple[Region, ...] = (
        Leaf(
            "backdrop", "games/ez/play.html:backdrop", (state.premise, state.problem, _goals(state))
        ),
    )
    if challenge := state.challenge:
        stakes = [(holder_name(h, context.party), n) for h, n in sorted(challenge.stakes.items())]
        view = ChallengeView(
            state.character_name(challenge.actor, context.party),
            challenge.goal,
            challenge.specialty,
            chance(challenge.specialty, sum(challenge.stakes.values())),
            tuple(each for each in stakes if each[1] > 0),
            tuple((name, -tokens) for name, tokens in stakes if tokens < 0),
        )
        return (Leaf("challenge", "games/ez/challenge.html:card", view),), backdrop
    if state.vote:
        return (Leaf("vote", "games/ez/vote.html:card", _vote(state.vote, context)),), backdrop
    return (), backdrop


def _goals(state: Ez) -> tuple[GoalView, ...]:
    return tuple(
        GoalView(number, goal.text, goal.groundwork, goal.done, goal.done + 1)
        for number, goal in sorted(state.goals.items())
    )


def _vote(vote: Vote, context: ViewContext) -> VoteView:
    ballots = sorted(vote.ballots.items())
    backers = tuple(
        tuple((holder_name(holder, context.party), 1) for holder, on in ballots if on == side)
        for side in (0, 1)
    )
    first, second = votes.tally(vote)
    return VoteView(vote.number, vote.sides, backers, vote.odd, first == second)


def _stake(state: Ez, challenge: Challenge, holder: int) -> StakeView:
    stake = challenge.stakes.get(holder, 0)
    most = state.held(holder) if holder == GM else 1
    others = sum(challenge.stakes.values()) - stake
    helps, hinders = min(most, max(stake, 0) + 1), max(-most, min(stake, 0) - 1)
    return StakeView(
        challenge.number,
        stake,
        state.held(holder) > 0,
        helps,
        chance(challenge.specialty, others + helps),
        hinders,
        chance(challenge.specialty, others + hinders),
    )


def _choice(
    state: Ez, context: ViewContext, holder: int
) -> tuple[str, StakeView | BallotView] | None:
    """What a holder can spend on now, and the template that draws it."""
    if state.challenge and challenges.Spend.why_not(state, context.viewer) is None:
        return "games/ez/challenge.html", _stake(state, state.challenge, holder)
    if state.vote and votes.Cast.why_not(state, context.viewer) is None:
        vote, can_spend = state.vote, state.held(holder) > 0
        return "games/ez/vote.html", BallotView(
            vote.number, vote.sides, vote.ballots.get(holder), can_spend
        )
    return None


def _hand(state: Ez, context: ViewContext) -> Region:
    """The viewer's tokens and buttons: two regions, as people who chose alike share the second."""
    holder = holder_of(context.viewer)
    purse = Leaf("purse", "games/ez/play.html:purse", (anchor(holder), state.in_hand(holder)))
    choice = _choice(state, context, holder)
    spend = Leaf("spend", f"{choice[0]}:own", choice[1]) if choice else _IDLE
    return Stack("hand", (purse, spend), "hand")


def _proxies(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """The GM spends for others: a row for each player with no screen, and one for the rest."""
    if challenge := state.challenge:
        template, about = "games/ez/challenge.html", (challenge.number, ("", ""))
    elif vote := state.vote:
        template, about = "games/ez/vote.html", (vote.number, vote.sides)
    else:
        return ()
    players = tuple(state.players(context.party))
    rows = [
        Leaf(f"for-{each.seat}", f"{template}:proxy", (each, state.in_hand(each.seat), choice[1]))
        for each in players
        if each.seat not in context.online and (choice := _choice(state, context, each.seat))
    ]
    if len(rows) < len(players):
        rows.append(Leaf("for-anyone", f"{template}:for_anyone", (players, *about)))
    return tuple(rows)


def _purses(state: Ez, actors: tuple[Actor, ...]) -> tuple[PurseView, ...]:
    held = [
        *((each.seat, each.name, state.in_hand(each.seat)) for each in actors),
        (GM, "The GM", state.in_hand(GM)),
        (tokens.OUT, "Out of play", state.out_of_play),
    ]
    return tuple(
        PurseView(holder, name, n, n - 1 if n else None, n + 1 if n < tokens.MOST_BY_HAND else None)
        for holder, name, n in held
    )


def _dashboard(
    state: Ez,
    context: ViewContext,
    scene: tuple[Region, ...],
    backdrop: tuple[Region, ...],
) -> Layout:
    party, viewer = context.party, context.viewer
    actors = tuple(
        Actor(
            each.seat,
            state.character_name(each.seat, party),
            state.cast[each.seat].answers.get(SPECIALTY, ""),
            state.cast[each.seat].dealt + 1,
        )
        for each in state.players(party)
    )
    rows = _proxies(state, context)
    stage = [*scene, Stack("proxies", rows, "grid proxies")] if rows else [*scene]
    dock = [_hand(state, context)] if state.gm_tokens and (state.challenge or state.vote) else []
    if challenge := state.challenge:
        view = (challenge.number, challenge.goal, challenge.specialty)
        dock.append(Leaf("settle", "games/ez/challenge.html:settle", view))
    elif state.vote:
        dock.append(Leaf("settle", "games/ez/vote.html:settle", _vote(state.vote, context)))
    else:
        dock.append(Leaf("who", "games/ez/play.html:who_tries", actors))
    if rolled := state.last_roll():
        last = rolled.challenge
        after = (last.number, last.specialty, challenges.AtACost.why_not(state, viewer) is None)
        stage.append(Leaf("after", "games/ez/challenge.html:after", after))
    rulings = (
        _END,
        Leaf("goals", "games/ez/rulings.html:goals", _goals(state)),
        Leaf("purses", "games/ez/rulings.html:purses", _purses(state, actors)),
        Leaf("house", "games/ez/rulings.html:house", (actors, state.unruled_to_gm)),
    )
    return Layout(
        stage=(
            *stage,
            *secret(state, context),
            *(backdrop if len(rows) <= _ROWS_BESIDE_BACKDROP else ()),
        ),
        dock=tuple(dock),
        panels=(
            Panel(
                "ez-vote",
                "Player against player",
                (Leaf("call", "games/ez/vote.html:call", actors),),
            ),
            Panel("ez-rulings", "Rulings", rulings, "gavel"),
        ),
    )
