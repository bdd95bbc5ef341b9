"""Planning a roll, making it, and what the GM can do about it afterwards."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.dice import Face
from games.engine.people import Viewer
from games.engine.recap import CorrectsARoll
from games.engine.refusal import Refusal
from games.engine.reports import Tone
from games.engine.text import Name, count, listing
from games.zero.rules import fights, magic, tales, vitals
from games.zero.rules.attempts import attempt, drawbacks, plan_of, situation_of
from games.zero.rules.moves import InGame, check_in_play
from games.zero.rules.resolution import Outcome, mark, resolve, stars_in
from games.zero.rules.state import Character, Plan, Rolled, Trait, Twist, Zero

TOO_LATE = "Too late: a Power Point is declared before the dice are rolled. None was spent now."

_VERDICTS: dict[tuple[bool, str | None], tuple[str, Tone]] = {
    (True, None): ("Success.", "good"),
    (True, "good"): ("Success, and a good twist.", "good"),
    (True, "bad"): ("Success, but a bad twist.", "mixed"),
    (False, None): ("Failure.", "bad"),
    (False, "bad"): ("Failure, and a bad twist.", "bad"),
}


class Planned(InGame):
    who = Who.PLAYER

    # The roll that this one follows, so that a second tap or tab cannot make it again.
    after: int
    trait: Trait
    bonus: Annotated[tuple[Annotated[int, Field(ge=0, le=1)], ...], Field(max_length=2)] = ()
    perks: Annotated[tuple[int, ...], Field(max_length=vitals.MOST_PERKS)] = ()
    power: Annotated[int, Field(ge=0, le=9, title="Power Points")] = 0
    hard: bool = False
    helped: bool = False
    spell: Annotated[int, Field(ge=0, le=2**31)] = 0
    at_boss: bool = False

    @classmethod
    def state_error(cls, state: Zero, viewer: Viewer) -> str | None:
        if state.phase == "ending":
            return "The dice are put away for the ending. The GM can choose to play on."
        return super().state_error(state, viewer)

    def is_current(self, state: Zero, context: MoveContext) -> bool:
        if context.seat not in state.cast:
            raise Refusal(f"{context.name} has no character yet. Make one first.")
        current = self.after == state.after(context.seat)
        if self.power and not current:
            raise Refusal(TOO_LATE)
        return current

    def plan(self) -> Plan:
        return Plan(**vars(self))


class Prepare(Planned):
    """Save what is ticked, so that every screen can show the odds. It commits to nothing."""

    op = "zero.prepare"

    def stored(self, state: Zero, context: MoveContext) -> Mapping[str, object]:
        if not self.is_current(state, context):
            return {}
        return plan_of(situation_of(state, context.seat)).model_dump(exclude={"after", "waived"})

    def apply(self, state: Zero, context: MoveContext) -> None:
        if self.is_current(state, context):
            character, plan = state.cast[context.seat], self.plan()
            attempt(situation_of(state, context.seat), plan)
            plan.waived = [each for each in drawbacks(character) if each not in plan.perks]
            state.plans[context.seat] = plan


class Roll(Planned):
    op = "zero.roll"

    def apply(self, state: Zero, context: MoveContext) -> None:
        if not self.is_current(state, context):
            raise Refusal("That roll has been made already. Nothing was rolled again.")
        character = state.cast[context.seat]
        check_in_play(character, context)
        if self.power > 1 and not state.several_points:
            raise Refusal("A roll takes one Power Point, unless the GM allows more under Rulings.")
        trying = attempt(situation_of(state, context.seat), self.plan())
        boss = state.boss if trying.at_boss else None
        character.spent += magic.cost(character, trying.spell, state.recasting, self.power)
        for perk in self.perks:
            context.rely("cast", context.seat, "perks", perk)

        faces = context.dice.roll(trying.dice, 6, self.trait.title())
        action = f"casts {trying.spell.name} with" if trying.spell else "rolls"
        rolled = state.rolls[context.seat] = Rolled(
            number=context.number,
            scene=state.scene,
            faces=[face.value for face in faces],
            power=self.power,
            difficulty=trying.difficulty,
            boss=boss.number if boss else None,
            doing=f"{action} {listing(trying.using)}",
        )
        # A roll replaces the story on every screen, unless more are still to be read out.
        if not tales.more_to_read(state):
            state.telling = ""
        outcome = resolve(rolled.faces, rolled.power)
        if outcome.twist:
            state.twists[context.seat] = Twist(roll=context.number, good=outcome.twist == "good")

        notes = [magic.cast(state, trying.spell)] if trying.spell else []
        if self.hard and self.helped and trying.difficulty:
            notes.append("Help made a hard task ordinary.")
        if boss and trying.difficulty and outcome.beats(trying.difficulty):
            notes.append(fights.hit(boss, context, context.seat, 1))
        _report(state, context, f"{character.title} {rolled.doing}", faces, rolled, notes)


def _report(
    state: Zero,
    context: MoveContext,
    opening: str,
    faces: Sequence[Face],
    rolled: Rolled,
    notes: list[str],
) -> None:
    outcome = resolve(rolled.faces, rolled.power)
    mark(faces, outcome)
    stars = count(outcome.stars, "star") if outcome.stars else "no stars"
    tone: Tone = "plain"
    rivals: set[int] = set()
    if rolled.difficulty is None:
        assert state.contest is not None
        rivals = state.contest.stars.keys() - {context.seat}
        verdict, standing = fights.contend(state, context, outcome.stars)
        text = f"{opening}: {stars}. {standing}"
    else:
        verdict, tone = _VERDICTS[outcome.beats(rolled.difficulty), outcome.twist]
        text = f"{opening}: {stars}, needing {rolled.difficulty}."
    notes = [*_reasons(rolled, outcome), *notes]
    context.say(text, verdict=verdict, tone=tone, notes=notes, concerns=rivals)


def _reasons(rolled: Rolled, outcome: Outcome) -> list[str]:
    reasons = []
    if rolled.power:
        reasons.append(f"{count(rolled.power, 'Power Point')} gave {count(rolled.power, 'star')}.")
    if outcome.twist:
        reasons.append(f"The pair of {outcome.pair}s makes a {outcome.twist} twist.")
    return reasons


class AfterRoll(InGame):
    roll: int

    def target(self, state: Zero) -> tuple[Character, Rolled]:
        for seat, rolled in state.rolls.items():
            if rolled.number == self.roll:
                return state.cast[seat], rolled
        raise Refusal("That character has rolled again since, or the roll was undone.")


class Correct(AfterRoll, CorrectsARoll):
    op = "zero.correct"

    difficulty: Annotated[int, Field(ge=1, le=2)]

    @staticmethod
    def roll_error(rolled: Rolled) -> str | None:
        if rolled.difficulty is None:
            return "A contest has no difficulty: more stars wins."
        return "That failure has cost Health. Undo that first." if rolled.cost_health else None

    def apply(self, state: Zero, context: MoveContext) -> None:
        character, rolled = self.target(state)
        if reason := self.roll_error(rolled):
            raise Refusal(reason)
        assert rolled.difficulty is not None
        if rolled.difficulty == self.difficulty:
            return
        outcome = resolve(rolled.faces, rolled.power)
        hits = outcome.beats(self.difficulty) - outcome.beats(rolled.difficulty)
        rolled.difficulty, notes = self.difficulty, []
        if hits and state.boss and state.boss.number == rolled.boss:
            notes.append(fights.hit(state.boss, context, character.seat, hits))
        faces = [context.dice.recall(6, value) for value in rolled.faces]
        opening = f"Corrected, with the same dice. {character.title} {rolled.doing}"
        _report(state, context, opening, faces, rolled, notes)


def failed(rolled: Rolled) -> bool:
    return (
        rolled.difficulty is not None and stars_in(rolled.faces, rolled.power) < rolled.difficulty
    )


class Suffer(AfterRoll):
    """A failure in danger costs Health."""

    op = "zero.suffer"

    def apply(self, state: Zero, context: MoveContext) -> None:
        character, rolled = self.target(state)
        if not failed(rolled):
            raise Refusal("That roll did not fail.")
        if not rolled.cost_health:
            rolled.cost_health = True
            vitals.set_health(
                state, character, context, character.health - 1, "The failure hurts. "
            )


class LoseTime(AfterRoll):
    """A failure fills a segment of a clock."""

    op = "zero.lose_time"

    clock: Name

    def apply(self, state: Zero, context: MoveContext) -> None:
        character, rolled = self.target(state)
        if not failed(rolled):
            raise Refusal("That roll did not fail.")
        if not rolled.cost_time:
            rolled.cost_time = True
            context.say(f"{character.title}’s failure costs time.")
            context.then("tools.set_clock", name=self.clock)


class Spotlight(InGame):
    """The GM says who is next, and is shown that character's roll form."""

    op = "zero.spotlight"

    seat: int | None = None

    def apply(self, state: Zero, context: MoveContext) -> None:
        has_rolled = self.seat in state.cast and not state.awaited(self.seat)
        if state.spotlight != self.seat or has_rolled:
            state.spotlight = None if self.seat is None else context.party.player(self.seat).seat
            state.called = context.number


MOVES: list[type[Move[Zero]]] = [Prepare, Roll, Correct, Suffer, LoseTime, Spotlight]
