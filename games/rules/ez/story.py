"""The GM's rulings around the rolls: the problem, goals out of reach, house rules, the end."""

from typing import Annotated

from pydantic import Field

from games.rules.commands import Move, Who
from games.rules.ez.state import Ez, Goal, anchor, busy, clear_the_table, not_playing
from games.rules.people import Viewer
from games.rules.play import Play
from games.rules.refusal import Refusal
from games.rules.reports import Flow
from games.rules.text import Line, count

MOST_GOALS = 12
MOST_GROUNDWORK = 5
MOST_TOKENS = 20


class Ruling(Move[Ez]):
    who = Who.GM

    @classmethod
    def barred(cls, state: Ez, viewer: Viewer) -> str | None:
        return not_playing(state)


class Reveal(Move[Ez]):
    """Whoever prepared the problem reveals it, even after handing on the chair."""

    op = "ez.reveal"
    who = Who.ANYONE
    personal = True

    @classmethod
    def barred(cls, state: Ez, viewer: Viewer) -> str | None:
        secret = state.secrets.get(viewer.reader or 0)
        if secret is None or not secret.problem:
            return "You have no central problem to reveal."
        return "It is revealed already." if secret.problem == state.problem else not_playing(state)

    def apply(self, state: Ez, play: Play) -> None:
        state.problem = state.secrets[play.sender].problem
        play.rely("phase")
        play.say(f"The problem: {state.problem}", reveals=True)


class RuleOut(Ruling):
    op = "ez.rule_out"

    goal: Annotated[Line, Field(title="The goal")]
    groundwork: Annotated[int, Field(ge=0, le=MOST_GROUNDWORK)] = 0

    def apply(self, state: Ez, play: Play) -> None:
        if any(each.text == self.goal for each in state.goals.values()):
            raise Refusal("That goal is on the list already.")
        if len(state.goals) >= MOST_GOALS:
            raise Refusal(f"There are {MOST_GOALS} goals on the list. Clear one first.")
        state.goals[play.number] = Goal(text=self.goal, groundwork=self.groundwork)
        play.rely("phase")
        if self.groundwork:
            needed = count(self.groundwork, "success", "successes")
            play.say(f"{self.goal}: it needs groundwork first ({needed}).", verdict="Not yet.")
        else:
            play.say(f"{self.goal}: no roll could do it.", verdict="Impossible.", tone="bad")


class OnGoal(Ruling):
    goal: int

    def target(self, state: Ez) -> Goal:
        if self.goal not in state.goals:
            raise Refusal("That goal is no longer on the list.")
        return state.goals[self.goal]


class LayGroundwork(OnGoal):
    op = "ez.lay_groundwork"

    done: Annotated[int, Field(ge=1, le=MOST_GROUNDWORK)]

    def apply(self, state: Ez, play: Play) -> None:
        goal = self.target(state)
        if self.done > goal.groundwork:
            raise Refusal("That goal is not waiting on any more groundwork.")
        if self.done != goal.done:
            goal.done = self.done
            ready = goal.done == goal.groundwork
            progress = "now it can be tried" if ready else f"{goal.done} of {goal.groundwork}"
            play.say(f"Groundwork for {goal.text}: {progress}.")


class ClearGoal(OnGoal):
    op = "ez.clear_goal"

    def apply(self, state: Ez, play: Play) -> None:
        play.say(f"Off the list: {self.target(state).text}.")
        del state.goals[self.goal]


class Grant(Ruling):
    op = "ez.grant"

    seat: int
    # How many they will then have been dealt in all.
    dealt: int

    def apply(self, state: Ez, play: Play) -> None:
        person = play.party.player(self.seat)
        character = state.cast[person.seat]
        if self.dealt != character.dealt + 1:
            raise Refusal(f"{person.name} has had that token already.")
        if character.tokens >= MOST_TOKENS:
            raise Refusal(f"{person.name} has {MOST_TOKENS} tokens, which is the most.")
        character.tokens += 1
        character.dealt += 1
        flows = [Flow("bank", anchor(person.seat))]
        play.say(f"House rule: {person.name} gets an extra token.", flows=flows)


class SetUnruled(Move[Ez]):
    op = "ez.set_unruled"
    who = Who.GM

    to_gm: bool

    def apply(self, state: Ez, play: Play) -> None:
        if state.unruled_to_gm != self.to_gm:
            state.unruled_to_gm = self.to_gm
            where = "go to the GM" if self.to_gm else "leave play"
            play.say(f"From now on, tokens that the rules do not place {where}.")


class End(Move[Ez]):
    op = "ez.end"
    who = Who.GM

    @classmethod
    def barred(cls, state: Ez, viewer: Viewer) -> str | None:
        return busy(state)

    def apply(self, state: Ez, play: Play) -> None:
        clear_the_table(state, play)
        state.phase = "ended"
        play.say("The story has ended.")


MOVES: list[type[Move[Ez]]] = [Reveal, RuleOut, LayGroundwork, ClearGoal, Grant, SetUnruled, End]
