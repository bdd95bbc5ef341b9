"""Read a typed roll, and refuse one that is unclear, endless or too large."""

import re

from games.engine.dice import MOST_SIDES, faces_of
from games.engine.refusal import Refusal
from games.tools.rules.notation import wording
from games.tools.rules.notation.formula import Formula, Pool, Selection, Step
from games.tools.rules.notation.rolling import evaluate

MOST_CHARACTERS = 200
MOST_DICE = 100

_NO_DICE = "There are no dice in that. Type something like d20 or 2d6+3."


def read(text: str) -> Formula:
    from games.tools.rules.notation.grammar import parse

    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"That roll is too long: the most is {MOST_CHARACTERS} characters.")
    dice, edges, label = wording.split(text)
    if not dice:
        raise Refusal(_NO_DICE)
    if bare := re.search("[<>](?! ?=)", dice):
        raise Refusal(
            f"Dice tools disagree on whether {bare[0]} includes the number. "
            f"Use {bare[0]}= with the first number that should count."
        )
    formula = Formula(_with_edge(parse(dice), edges), label)
    if not formula.pools:
        raise Refusal(_NO_DICE)
    if sum(pool.dice for pool in formula.pools) > MOST_DICE:
        raise Refusal(f"That is too many dice: the most is {MOST_DICE} in one roll.")
    for pool in formula.pools:
        _check(pool)
    # With the dice unknown, this still meets a division by zero before any is rolled.
    evaluate(formula, lambda pool: None)
    return formula


def _with_edge(steps: tuple[Step, ...], edges: list[str]) -> tuple[Step, ...]:
    if not edges:
        return steps
    if len(edges) > 1:
        raise Refusal("Use adv or dis once. If you have both, they cancel: leave them out.")
    d20s = [step for step in steps if isinstance(step, Pool) and step.sides == 20]
    if len(d20s) != 1 or d20s[0].dice != 1 or d20s[0].selection or d20s[0].explodes:
        raise Refusal(f"{edges[0]} needs a roll with a single plain d20, as in d20+5 {edges[0]}.")
    pair = d20s[0]._replace(dice=2, selection=Selection("kh" if edges == ["adv"] else "kl", 1))
    return tuple(pair if step is d20s[0] else step for step in steps)


def _check(pool: Pool) -> None:
    if pool.dice == 0:
        raise Refusal(f"{pool.bare} is no dice at all. Roll at least one.")
    if pool.sides > MOST_SIDES:
        raise Refusal(f"That die is too large: the most is {MOST_SIDES:,} sides.")
    endless = pool.reroll.match if pool.reroll and not pool.reroll.once else None
    standing = [face for face in faces_of(pool.sides) if not (endless and endless.holds(face))]
    if not standing:
        raise Refusal(f"{pool} could never stop, because every face is rerolled.")
    if pool.explodes and standing == [pool.top]:
        raise Refusal(f"{pool} could never stop, because every die adds another.")
    if chosen := pool.selection:
        verb, most = ("keep", pool.dice) if chosen.keeps else ("drop", pool.dice - 1)
        if chosen.number > most and not pool.explodes:
            raise Refusal(f"{pool} has too few dice to {verb} that many.")
        if chosen.number == 0:
            raise Refusal(f"{pool} keeps or drops no dice. Use 1 or more.")
