"""The d20: checks, saves and attacks, with advantage and disadvantage applying themselves."""

from typing import Literal, NamedTuple

from games.engine.dice import Dice
from games.engine.text import listing
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import ABILITIES, SKILLS

# "stress" is a Wisdom save against stress.
Kind = Literal["check", "save", "stress", "attack"]
Edge = Literal["", "advantage", "disadvantage"]

PHYSICAL = ("str", "dex", "con")


class Test(NamedTuple):
    kind: Kind
    ability: Ability
    skill: str = ""

    @property
    def name(self) -> str:
        """Return "Dexterity (Medicine) check" or "Wisdom save"."""
        if self.kind == "stress":
            return "Stress check"
        skill = f" ({SKILLS[self.skill].name})" if self.skill else ""
        return f"{ABILITIES[self.ability]}{skill} {self.kind}"


class Leaning(NamedTuple):
    """The reasons for advantage and for disadvantage. Any of each cancel out."""

    helps: tuple[str, ...] = ()
    hinders: tuple[str, ...] = ()

    @property
    def edge(self) -> Edge:
        if bool(self.helps) == bool(self.hinders):
            return ""
        return "advantage" if self.helps else "disadvantage"

    @property
    def why(self) -> str:
        helps, hinders = listing(self.helps), listing(self.hinders)
        if helps and hinders:
            return f"Advantage ({helps}) and disadvantage ({hinders}) cancel out."
        return f"{self.edge.capitalize()}: {helps or hinders}." if self.edge else ""


class Rolled(NamedTuple):
    natural: int
    bonus: int
    leaning: Leaning

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    @property
    def sum(self) -> str:
        return added(self.natural, self.bonus)

    @property
    def notes(self) -> list[str]:
        return [self.leaning.why] if self.leaning.why else []


def added(rolled: int, bonus: int) -> str:
    """Return "14 + 3 = 17", or just "14"."""
    if not bonus:
        return str(rolled)
    return f"{rolled} {'+' if bonus > 0 else '-'} {abs(bonus)} = {rolled + bonus}".replace("-", "−")


def given(edge: Edge, reason: str = "the situation") -> Leaning:
    return Leaning((reason,) * (edge == "advantage"), (reason,) * (edge == "disadvantage"))


def leaning(numbers: Numbers, test: Test, edge: Edge = "") -> Leaning:
    helps, hinders = map(list, given(edge))
    if test.ability in PHYSICAL and numbers.encumbered:
        hinders.append("Encumbered")
    if numbers.exhaustion >= (1 if test.kind == "check" else 3):
        hinders.append(f"exhaustion {numbers.exhaustion}")
    tags = {test.kind} if test.kind == "attack" else {test.kind, test.ability}
    helps += [name for name, effect in numbers.effects.items() if effect.helps in tags]
    hinders += [name for name, effect in numbers.effects.items() if effect.hinders in tags]
    return Leaning(tuple(helps), tuple(hinders))


def bonus(numbers: Numbers, test: Test) -> int:
    if test.kind in ("save", "stress"):
        return numbers.save(test.ability)
    return (
        numbers.skill(test.skill, test.ability) if test.skill else numbers.modifiers[test.ability]
    )


def d20(dice: Dice, purpose: str, plus: int, lean: Leaning) -> Rolled:
    faces = dice.roll(2 if lean.edge else 1, 20, purpose)
    kept = (max if lean.edge == "advantage" else min)(faces, key=lambda face: face.value)
    for face in faces:
        if face is not kept:
            face.mark = "dropped"
    return Rolled(kept.value, plus, lean)


def roll(numbers: Numbers, test: Test, dice: Dice, edge: Edge = "") -> Rolled:
    return d20(dice, test.name, bonus(numbers, test), leaning(numbers, test, edge))


def percent(plus: int, dc: int, edge: Edge) -> int:
    """The chance of reaching a DC."""
    once = min(20, max(0, 21 - dc + plus)) / 20
    chance = {"": once, "advantage": 1 - (1 - once) ** 2, "disadvantage": once**2}[edge]
    return round(chance * 100)
