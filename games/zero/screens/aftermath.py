"""What the GM can do after a roll: settle its twist, make it hurt, or correct its difficulty."""

from functools import cache
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Region
from games.zero.rules import rolls, twists
from games.zero.rules.ideas import Effect
from games.zero.rules.state import Character, Twist, Zero


class EffectView(NamedTuple):
    kind: Effect
    label: str


class Suggestion(NamedTuple):
    effect: EffectView
    text: str


class TwistView(NamedTuple):
    roll: int
    name: str
    good: bool
    effects: tuple[EffectView, ...]
    suggestions: tuple[Suggestion, ...]


class AftermathView(NamedTuple):
    roll: int
    name: str
    other_difficulty: int
    may_hurt: bool
    # The clock that the failure could fill, if any.
    clock: str


@memoised
def waiting_twists(cast: dict[int, Character], waiting: dict[int, Twist]) -> tuple[Region, ...]:
    newest_first = sorted(waiting.items(), key=lambda each: -each[1].roll)
    return tuple([_twist(seat, cast[seat], t) for seat, t in newest_first if cast[seat].in_play])


@memoised
def _twist(seat: int, character: Character, twist: Twist) -> Leaf:
    lethal = character.health == 1
    suggestions = [
        Suggestion(_effect(kind, twist.good, lethal), text)
        for kind, text in twists.suggestions(character, twist)
    ]
    effects = tuple([each.effect for each in suggestions])
    view = TwistView(twist.roll, character.title, twist.good, effects, tuple(suggestions))
    return Leaf(f"twist-{twist.roll}", "games/zero/aftermath.html:twist", view)


@cache
def _effect(kind: Effect, good: bool, lethal: bool) -> EffectView:
    harm = "−1 Health: fatal" if lethal else "−1 Health"
    labels = {
        "note": "Story",
        "perk": "Perk: +1 die" if good else "Drawback: −1 die",
        "health": "+1 Health" if good else harm,
    }
    return EffectView(kind, labels[kind])


def of_latest_roll(state: Zero, last_exercise: int, clock: str) -> tuple[Region, ...]:
    if not state.rolls or state.exercise or state.telling:
        return ()
    _, seat = max([(rolled.number, seat) for seat, rolled in state.rolls.items()])
    character, rolled = state.cast[seat], state.rolls[seat]
    is_old = rolled.scene != state.scene or rolled.number < last_exercise
    if is_old or not character.in_play or rolls.Correct.roll_error(rolled):
        return ()
    may_hurt = character.has_health and rolls.failed(rolled)
    other_difficulty = 2 if rolled.difficulty == 1 else 1
    clock = clock if rolls.failed(rolled) and not rolled.cost_time else ""
    view = AftermathView(rolled.number, character.title, other_difficulty, may_hurt, clock)
    return (Leaf("aftermath", "games/zero/aftermath.html:latest_roll", view),)
