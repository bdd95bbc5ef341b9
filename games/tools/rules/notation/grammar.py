"""The parser. Lark is slow to import, so this module is loaded at the first typed roll."""

from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from games.engine.dice import FATE
from games.engine.refusal import Refusal
from games.tools.rules.notation.formula import NEGATE, Match, Pool, Reroll, Selection, Step

Steps = tuple[Step, ...]
# A field of `Pool`, and its value.
Rule = tuple[str, Any]

_OPERATORS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_NAMED_DICE = {"%": 100, "f": FATE}
_RULE_NAMES = {"reroll": "reroll", "explodes": "!", "selection": "keep or drop", "target": "count"}


def _match(relation: str | None, number: str) -> Match:
    return Match((relation or "").replace(" ", ""), int(number))


@v_args(inline=True)
class _ToSteps(Transformer[Token, Steps]):
    def constant(self, number: str) -> Steps:
        return (int(number),)

    def operation(self, left: Steps, sign: str, right: Steps) -> Steps:
        return (*left, *right, _OPERATORS[sign])

    def bracketed(self, inner: Steps) -> Steps:
        return (*inner, "()")

    def negated(self, sign: str, value: Steps) -> Steps:
        return (*value, NEGATE)

    def pool(self, dice: str | None, sides: str, *rules: Rule) -> Steps:
        if sides.isdecimal() and int(sides) == 0:
            raise Refusal("A die needs at least one side. For 1 to 100, use d%.")
        names = [name for name, _ in rules]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise Refusal(f"The same dice can take only one {_RULE_NAMES[repeated]}. Remove one.")
        size = int(sides) if sides.isdecimal() else _NAMED_DICE[sides]
        return (Pool(int(dice or 1), size, **dict(rules)),)

    def reroll(self, kind: str, relation: str | None, number: str) -> Rule:
        return "reroll", Reroll(_match(relation, number), once=kind == "ro")

    def explode(self) -> Rule:
        return "explodes", True

    def selection(self, kind: str, number: str | None) -> Rule:
        return "selection", Selection("kh" if kind == "k" else str(kind), int(number or 1))

    def target(self, relation: str, number: str) -> Rule:
        return "target", _match(relation, number)


_PARSER = Lark(
    Path(__file__).with_name("dice.lark").read_text(encoding="utf-8"),
    parser="lalr",
    transformer=_ToSteps(),
)


def parse(dice: str) -> Steps:
    try:
        steps: Any = _PARSER.parse(dice)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise Refusal(_complaint(dice, len(dice) if ended else error.pos_in_stream or 0)) from None
    return tuple(steps)


def _complaint(dice: str, at: int) -> str:
    understood, rest = dice[:at].strip(), dice[at:]
    if dice.count("(") != dice.count(")"):
        return f"The brackets in “{dice}” do not pair up."
    if not rest:
        return f"“{dice}” stops short. Finish it with a number or dice, as in 2d6+3."
    if rest.startswith((">=", "<=")):
        return f"{rest[:2]} counts dice, so it goes straight after them, as in 5d6>=5."
    place = f"after “{understood}”" if understood else "at the start"
    return f"“{rest}” cannot come {place}. Join the parts with + − * or /, or put # before a label."
