"""Formulas such as "(5+slot)d6" or "1d8+mod": dice and arithmetic over a few named values."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from games.engine.dice import Dice
from games.engine.text import plain_punctuation, signed

# What a formula may name. A lasting effect keeps its source's, but for the six abilities.
VALUES = {
    "slot": "the level that the spell is cast at",
    "tier": "1, then 2, 3 and 4 from character levels 5, 11 and 17",
    "level": "the level in the feature's class, or else the character's",
    "prof": "the proficiency bonus",
    "mod": "the modifier of the ability that it is cast or used with",
    "dc": "the save DC: 8 + prof + mod",
    "to_hit": "the spell attack bonus: prof + mod",
    "points": "the number that its user chose",
    "dealt": "the damage that the step before dealt",
    "halved": "for a monster, 1 at half its hit points or fewer, and otherwise 0",
    **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "that ability's modifier"),
}
MOST_DICE = 100
MOST_SIDES = 100
LARGEST = 9999

Values = Mapping[str, int]

_D = re.compile(r"(?<=[\d)])\s*d\s*(?=[\d(])")
_LONE_D = re.compile(r"(?<![\w)])d(?=[\d(])")
_ARITHMETIC: dict[type, Callable[[int, int], Any]] = {
    ast.Mult: operator.mul,
    ast.Div: lambda top, bottom: top // bottom if bottom else 0,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
    ast.LtE: operator.le,
    ast.Lt: operator.lt,
    ast.Eq: operator.eq,
}
_FUNCTIONS = {"min": min, "max": max}


class Amount(NamedTuple):
    """A formula with its values put in. A negative count of dice is taken away."""

    dice: tuple[tuple[int, int], ...] = ()
    plus: int = 0

    def __str__(self) -> str:
        parts = [f"{signed(count)}d{sides}" for count, sides in self.dice]
        parts += [signed(self.plus)] if self.plus or not parts else []
        return "".join(parts).removeprefix("+")

    @property
    def mean(self) -> float:
        return self.plus + sum(count * (sides + 1) / 2 for count, sides in self.dice)

    @property
    def most(self) -> int:
        """With every die showing its top face."""
        return self.plus + sum(count * sides for count, sides in self.dice)

    def joined(self, other: "Amount") -> "Amount":
        counts: dict[tuple[bool, int], int] = {}
        for count, sides in self.dice + other.dice:
            counts[count < 0, sides] = counts.get((count < 0, sides), 0) + count
        dice = tuple((count, sides) for (_, sides), count in counts.items())
        return Amount(dice, self.plus + other.plus)

    def negated(self) -> "Amount":
        return Amount(tuple((-count, sides) for count, sides in self.dice), -self.plus)

    def rolled(self, dice: Dice, purpose: str) -> int:
        return self.plus + sum(
            face.value if count > 0 else -face.value
            for count, sides in self.dice
            for face in dice.roll(abs(count), sides, purpose)
        )


@lru_cache(maxsize=4096)
def _parsed(formula: str) -> ast.expr:
    # "d" becomes Python's "**", which binds as tightly as dice do. The tree is never executed.
    return ast.parse(_D.sub("**", _LONE_D.sub("1d", formula)), mode="eval").body


def _whole(node: ast.expr, values: Values) -> int:
    found = _amount(node, values)
    if found.dice:
        raise ValueError("Dice can only be added or taken away.")
    return found.plus


def _amount(node: ast.expr, values: Values) -> Amount:
    match node:
        case ast.Constant(value=int(value)):
            whole = value
        case ast.Name(id=name) if name in VALUES:
            whole = values.get(name, 0)
        case ast.Name(id=name):
            raise ValueError(f"“{name}” is not one of: {', '.join(VALUES)}.")
        case ast.UnaryOp(op=ast.UAdd() | ast.USub() as sign, operand=operand):
            inner = _amount(operand, values)
            return inner.negated() if isinstance(sign, ast.USub) else inner
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _amount(left, values).joined(_amount(right, values))
        case ast.BinOp(left=left, op=ast.Sub(), right=right):
            return _amount(left, values).joined(_amount(right, values).negated())
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            count = min(MOST_DICE, _whole(left, values))
            sides = min(MOST_SIDES, _whole(right, values))
            return Amount(((count, sides),)) if count > 0 and sides > 0 else Amount()
        case (
            ast.BinOp(left=left, op=op, right=right)
            | ast.Compare(left=left, ops=[op], comparators=[right])
        ) if type(op) in _ARITHMETIC:
            whole = _ARITHMETIC[type(op)](_whole(left, values), _whole(right, values))
        case ast.Call(func=ast.Name(id=name), args=[_, _, *_] as given, keywords=[]) if (
            name in _FUNCTIONS
        ):
            whole = _FUNCTIONS[name](_whole(each, values) for each in given)
        case _:
            raise SyntaxError
    return Amount((), max(-LARGEST, min(LARGEST, int(whole))))


@lru_cache(maxsize=4096)
def _names(formula: str) -> tuple[str, ...]:
    return tuple(name for name in VALUES if name in formula)


@lru_cache(maxsize=4096)
def _worked_out(formula: str, *given: int | None) -> Amount:
    values = {name: each or 0 for name, each in zip(_names(formula), given, strict=True)}
    return _amount(_parsed(formula), values) if formula else Amount()


def amount(formula: str, values: Values) -> Amount:
    """Memoised on the few values that the formula names."""
    return _worked_out(formula, *map(values.get, _names(formula)))


def number(formula: str, values: Values) -> int:
    """For a formula with no dice in it."""
    return amount(formula, values).plus


def _as_text(formula: object) -> object:
    if type(formula) is int or isinstance(formula, str):
        return plain_punctuation(str(formula)).strip().lower().replace("×", "*")
    return formula


def _checked(formula: str) -> str:
    try:
        amount(formula, dict.fromkeys(VALUES, 1))
        parts = list(ast.walk(_parsed(formula))) if formula else []
    except SyntaxError:
        raise ValueError("Write a number or dice, such as 2d6+3 or (slot+1)d8.") from None
    for part in parts:
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Pow):
            count, sides = _whole(part.left, {}), _whole(part.right, {})
            if count > MOST_DICE or sides > MOST_SIDES:
                raise ValueError(f"Roll at most {MOST_DICE} dice, of at most {MOST_SIDES} sides.")
        if isinstance(part, ast.Constant) and isinstance(part.value, int) and part.value > LARGEST:
            raise ValueError(f"The largest number is {LARGEST}.")
    return formula


def _without_dice(formula: str) -> str:
    if _D.search(_LONE_D.sub("1d", formula)):
        raise ValueError("Write a number here, with no dice.")
    return formula


Formula = Annotated[
    str, StringConstraints(max_length=100), BeforeValidator(_as_text), AfterValidator(_checked)
]
Whole = Annotated[Formula, AfterValidator(_without_dice)]
