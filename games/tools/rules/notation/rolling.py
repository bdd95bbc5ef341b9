"""Roll a formula from left to right: each pool's own dice, then its rerolls and explosions."""

import operator
from collections.abc import Callable

from games.engine.dice import Dice, Face
from games.engine.refusal import Refusal
from games.tools.rules.notation.formula import NEGATE, Formula, Pool

# With rerolls and explosions.
MOST_FACES = 500

_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}


def total(formula: Formula, dice: Dice) -> int:
    result = evaluate(formula, lambda pool: _score(pool, dice, formula.label))
    assert result is not None
    return result


def evaluate(formula: Formula, score: Callable[[Pool], int | None]) -> int | None:
    """Do the arithmetic. Whatever depends on a score of None is None."""
    values: list[int | None] = []
    for step in formula.steps:
        if not isinstance(step, str):
            values.append(score(step) if isinstance(step, Pool) else step)
        elif step == NEGATE:
            values[-1] = values[-1] and -values[-1]
        elif step in _OPERATIONS:
            left, right = values[-2:]
            if step == "÷" and right == 0:
                raise Refusal("That divides by zero. Change what comes after the /.")
            unknown = left is None or right is None
            values[-2:] = [None if unknown else _OPERATIONS[step](left, right)]
    return values[0]


def _score(pool: Pool, dice: Dice, label: str) -> int:
    def throw(count: int) -> list[Face]:
        if len(dice.faces) + count > MOST_FACES:
            raise Refusal(f"That went past {MOST_FACES} dice and was stopped. Reroll fewer faces.")
        return dice.roll(count, pool.sides, label)

    standing: list[Face] = []
    coming = pool.dice
    while coming:
        landed = _rerolled(pool, throw(coming), throw)
        standing += landed
        coming = sum(face.value == pool.top for face in landed) if pool.explodes else 0
    kept = _selected(pool, standing)
    if pool.target is None:
        return sum(face.value for face in kept)
    hits = [face for face in kept if pool.target.holds(face.value)]
    for face in hits:
        face.mark = "good"
    return len(hits)


def _rerolled(pool: Pool, faces: list[Face], throw: Callable[[int], list[Face]]) -> list[Face]:
    while pool.reroll and (again := [f for f in faces if pool.reroll.match.holds(f.value)]):
        for face in again:
            face.mark = "dropped"
        faces = [face for face in faces if not face.mark] + throw(len(again))
        if pool.reroll.once:
            break
    return faces


def _selected(pool: Pool, faces: list[Face]) -> list[Face]:
    if chosen := pool.selection:
        ranked = sorted(faces, key=lambda face: face.value, reverse=chosen.highest)
        for face in ranked[chosen.number :] if chosen.keeps else ranked[: chosen.number]:
            face.mark = "dropped"
    return [face for face in faces if not face.mark]
