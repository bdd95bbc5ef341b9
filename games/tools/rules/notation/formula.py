"""What a typed roll means, and how to say that back."""

from typing import NamedTuple, TypeAlias

from games.engine.dice import FATE, faces_of
from games.engine.text import count


class Match(NamedTuple):
    # ">=", "<=", or nothing for exactly.
    relation: str
    number: int

    def holds(self, face: int) -> bool:
        if self.relation == ">=":
            return face >= self.number
        return face <= self.number if self.relation else face == self.number

    def __str__(self) -> str:
        return f"{self.relation}{self.number}"

    @property
    def spoken(self) -> str:
        return str(self.number) + {">=": " or more", "<=": " or less", "": ""}[self.relation]


class Reroll(NamedTuple):
    match: Match
    once: bool


class Selection(NamedTuple):
    # "kh", "kl", "dh" or "dl".
    kind: str
    number: int

    @property
    def keeps(self) -> bool:
        return self.kind[0] == "k"

    @property
    def highest(self) -> bool:
        return self.kind[1] == "h"


class Pool(NamedTuple):
    """Some dice of one size. Its rules apply in this order, however they were typed."""

    dice: int
    sides: int
    reroll: Reroll | None = None
    explodes: bool = False
    selection: Selection | None = None
    target: Match | None = None

    @property
    def top(self) -> int:
        return faces_of(self.sides)[-1]

    @property
    def bare(self) -> str:
        return f"{self.dice}d{'F' if self.sides == FATE else self.sides}"

    def __str__(self) -> str:
        reroll = f"{'ro' if self.reroll.once else 'r'}{self.reroll.match}" if self.reroll else ""
        selection = "".join(map(str, self.selection or ()))
        return f"{self.bare}{reroll}{'!' * self.explodes}{selection}{self.target or ''}"

    def rules(self) -> list[str]:
        said = []
        if self.reroll:
            how_often = "once" if self.reroll.once else "every time"
            said.append(f"reroll {self.reroll.match.spoken} {how_often}")
        if self.explodes:
            said.append(f"each {self.top} adds a die")
        if chosen := self.selection:
            verb = "keep" if chosen.keeps else "drop"
            end = "highest" if chosen.highest else "lowest"
            said.append(f"{verb} the {end} {count(chosen.number, 'die', 'dice')}")
        if self.target:
            said.append(f"count the dice that show {self.target.spoken}")
        return said


# Dice, a number, a bracket, or one of + − × ÷. A sign in front of a value is NEGATE.
Step: TypeAlias = Pool | int | str
NEGATE = "negate"


class Formula(NamedTuple):
    # In postfix order, so that no depth of brackets needs recursion. "()" marks a bracketed value.
    steps: tuple[Step, ...]
    label: str

    @property
    def pools(self) -> list[Pool]:
        return [step for step in self.steps if isinstance(step, Pool)]

    def __str__(self) -> str:
        parts: list[str] = []
        for step in self.steps:
            if not isinstance(step, str):
                parts.append(str(step))
            elif step in ("()", NEGATE):
                parts[-1] = f"−{parts[-1]}" if step == NEGATE else f"({parts[-1]})"
            else:
                parts[-2:] = [f"{parts[-2]} {step} {parts[-1]}"]
        return parts[0]

    def explained(self) -> list[str]:
        """A sentence for each part that is more than plain dice and sums."""
        said = [f"{pool.bare}: {', '.join(pool.rules())}." for pool in self.pools if pool.rules()]
        return [*dict.fromkeys(said), *(["Division rounds down."] if "÷" in self.steps else [])]
