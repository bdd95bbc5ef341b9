"""Our two aids for conflict: a contest between characters, and a counter for a boss."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.engine.text import OptionalName, count
from games.zero.rules.moves import InGame, check_in_play
from games.zero.rules.state import Boss, Contest, Zero

HITS_PER_PLAYER = 3
MOST_HITS = 99
# Among a boss's hits, this stands for the GM's adjustments.
BY_THE_GM = 0


def summon(
    state: Zero, context: MoveContext, name: str, hits: int, *, hard: bool, from_card: bool = False
) -> str:
    """Returns the terms of the fight."""
    state.boss = Boss(
        number=context.number, name=name, toughness=hits, hard=hard, from_card=from_card
    )
    # Reset the plans, so that each defaults to aiming at the boss.
    state.plans = {}
    return f"It takes {count(hits, 'hit')} to win. Each success against it is one."


def hit(boss: Boss, context: MoveContext, seat: int, hits: int) -> str:
    boss.hits[seat] = boss.hits.get(seat, 0) + hits
    context.rely("boss", "number")
    if not boss.left:
        return f"{boss.name} falls!"
    return f"{boss.name} has {count(boss.left, 'hit')} left."


def contend(state: Zero, context: MoveContext, stars: int) -> tuple[str, str]:
    """Count one side's roll. Returns the verdict, and how the contest stands."""
    assert state.contest is not None
    sides = state.contest.stars
    rival = next(seat for seat in sides if seat != context.seat)
    theirs, name = sides[rival], state.cast[rival].title
    if theirs is None:
        sides[context.seat] = stars
        return f"{count(stars, 'star')} to beat.", f"Now {name} rolls."
    state.contest, standing = None, f"{name} had {theirs}."
    if stars == theirs:
        return "A tie.", f"{standing} The GM says what happens."
    return f"{state.cast[context.seat].title if stars > theirs else name} wins.", standing


def withdraw(state: Zero, party: Party) -> list[str]:
    """Call off a contest that has lost one of the characters who entered it, and say so."""
    if (contest := state.contest) is None:
        return []
    # Both numbers are entry numbers, so a higher one is a character made since the contest began.
    able = {c.seat for c in state.present(party) if c.in_play and c.number < contest.number}
    if able >= contest.stars.keys():
        return []
    state.contest = None
    return ["The contest is called off, because one side has left it."]


class OpenContest(InGame):
    op = "zero.contest"

    seats: Annotated[tuple[int, ...], Field(max_length=24)]

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        if state.contest:
            return "Finish or call off the open contest first."
        return super().state_error(state, viewer)

    def apply(self, state: Zero, context: MoveContext) -> None:
        sides = [
            state.cast.get(context.party.player(seat).seat) for seat in dict.fromkeys(self.seats)
        ]
        characters = [each for each in sides if each]
        if len(characters) != 2:
            raise Refusal("A contest is between two characters. Choose exactly two.")
        for character in characters:
            check_in_play(character, context)
        state.contest = Contest(
            number=context.number, stars={each.seat: None for each in characters}
        )
        names = " against ".join(each.title for each in characters)
        text = f"A contest: {names}. Both roll, and more stars wins."
        context.say(text, concerns=state.contest.stars)


class CallOff(InGame):
    op = "zero.call_off"

    contest: int

    def apply(self, state: Zero, context: MoveContext) -> None:
        if state.contest and state.contest.number == self.contest:
            state.contest = None
            context.say("The contest is called off.")


class SummonBoss(InGame):
    op = "zero.summon"

    name: Annotated[OptionalName, Field(title="The boss’s name")] = ""
    hits: Annotated[int, Field(ge=1, le=MOST_HITS)]
    hard: bool = True

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        if state.boss:
            return f"{state.boss.name} is still here. Clear that counter first."
        return super().state_error(state, viewer)

    def apply(self, state: Zero, context: MoveContext) -> None:
        name = self.name or "The boss"
        text = summon(state, context, name, self.hits, hard=self.hard)
        context.say(text, verdict=f"{name} appears.", tone="mixed")


class OnBoss(InGame):
    boss: int

    def target(self, state: Zero) -> Boss:
        if state.boss is None or state.boss.number != self.boss:
            raise Refusal("That boss has gone.")
        return state.boss


class SetBoss(OnBoss):
    op = "zero.set_boss"

    left: Annotated[int, Field(ge=0, le=MOST_HITS, title="Hits left")]

    def apply(self, state: Zero, context: MoveContext) -> None:
        boss = self.target(state)
        if self.left > boss.toughness:
            raise Refusal(f"{boss.name} has {count(boss.toughness, 'hit')} at most.")
        if self.left != boss.left:
            taken = boss.toughness - self.left - sum(boss.hits.values())
            context.say(hit(boss, context, BY_THE_GM, taken))


class ClearBoss(OnBoss):
    op = "zero.clear_boss"

    def apply(self, state: Zero, context: MoveContext) -> None:
        context.say(f"The fight with {self.target(state).name} is over.")
        state.boss = None


MOVES: list[type[Move[Zero]]] = [OpenContest, CallOff, SummonBoss, SetBoss, ClearBoss]
