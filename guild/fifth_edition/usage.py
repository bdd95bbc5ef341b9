"""Usage dice: one mechanism for ammunition, flasks and burnout, with three endings."""

from typing import Literal, NamedTuple

from games.engine.dice import Dice
from games.engine.refusal import Refusal

Kind = Literal["ammunition", "flask", "burnout"]
Die = Literal["empty", "last-shot", "d4", "d6", "d8", "d10", "d12", "d20"]

_DICE: tuple[Die, ...] = ("d4", "d6", "d8", "d10", "d12", "d20")
LADDERS: dict[Kind, tuple[Die, ...]] = {
    "ammunition": ("empty", "last-shot", *_DICE),
    "flask": ("empty", *_DICE),
    "burnout": ("empty", *_DICE),
}
# Why an empty supply cannot be used, and what to do about it.
SPENT: dict[Kind, tuple[str, str]] = {
    "ammunition": ("There is no ammunition left.", "Buy, craft or loot some first."),
    "flask": ("That flask is empty.", "Refill it first."),
    "burnout": (
        "A drained caster can cast nothing, not even a cantrip.",
        "A short rest gives a d4.",
    ),
}
SHRINKS_ON = 2
# A rested caster's burnout die.
RESTED: Die = "d12"


class Use(NamedTuple):
    kind: Kind
    before: Die
    after: Die
    face: int | None

    @property
    def shrank(self) -> bool:
        return self.after != self.before

    def told(self, what: str) -> str:
        """Return "Arrows: 2 on the d12, down to d10."."""
        if self.face is None:
            return f"{what}: that was the Last Shot."
        outcome = "down to" if sides(self.after) or self.after == "last-shot" else "now"
        ending = f"{outcome} {label(self.kind, self.after)}" if self.shrank else "no change"
        return f"{what}: {self.face} on the {self.before}, {ending}."


def sides(die: Die) -> int:
    """The die's number of sides, or 0 when there is nothing left to roll."""
    return int(die[1:]) if die in _DICE else 0


def label(kind: Kind, die: Die) -> str:
    if die == "empty" and kind == "burnout":
        return "drained"
    return "Last Shot" if die == "last-shot" else die


def rung(kind: Kind, die: Die) -> int:
    """How many steps the die is above empty."""
    if die not in LADDERS[kind]:
        raise Refusal("Only ammunition has a Last Shot. Choose a die, or empty.")
    return LADDERS[kind].index(die)


def stepped(kind: Kind, die: Die, steps: int, full: Die = "d20") -> Die:
    return LADDERS[kind][max(0, min(rung(kind, die) + steps, rung(kind, full)))]


def use(kind: Kind, die: Die, dice: Dice) -> Use:
    """One use. It always works, even when it is the one that empties the supply."""
    if rung(kind, die) == 0:
        raise Refusal(" ".join(SPENT[kind]))
    if die == "last-shot":
        return Use(kind, die, "empty", None)
    face = dice.one(sides(die), kind)
    if face.value > SHRINKS_ON:
        return Use(kind, die, die, face.value)
    face.mark = "bad"
    return Use(kind, die, stepped(kind, die, -1), face.value)


def mean_uses(kind: Kind, die: Die) -> int:
    """How many uses are left, on average."""
    rungs = LADDERS[kind][1 : rung(kind, die) + 1]
    return sum(sides(each) // SHRINKS_ON or 1 for each in rungs)
