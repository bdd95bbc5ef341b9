"""The d20: checks, saves and attacks, with advantage and disadvantage applying themselves."""

from collections.abc import Set
from typing import Literal, NamedTuple

from games.engine.dice import Dice, Face
from games.engine.text import listing, signed
from guild.fifth_edition import effects
from guild.fifth_edition.modifiers import NO_WORDS, Found
from guild.fifth_edition.numbers import PHYSICAL, Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import ABILITIES, SKILLS

# "stress" is a Wisdom save against stress.
Kind = Literal["check", "save", "stress", "attack"]
Edge = Literal["", "advantage", "disadvantage"]

RELIABLE = 10


class Test(NamedTuple):
    kind: Kind
    ability: Ability
    skill: str = ""

    @property
    def subject(self) -> str:
        return "save" if self.kind == "stress" else self.kind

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
    # What else bore on it: "That includes Bless, +3."
    extras: tuple[str, ...] = ()
    # The name of what made it fail, or succeed, whatever the die showed.
    doomed: str = ""
    assured: str = ""

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    def reaches(self, dc: int) -> bool:
        return bool(self.assured) or (not self.doomed and self.total >= dc)

    @property
    def sum(self) -> str:
        if self.doomed:
            return f"no roll, being {self.doomed}"
        return added(self.natural, self.bonus)

    @property
    def notes(self) -> list[str]:
        return [*filter(None, [self.leaning.why]), *self.extras]


def added(rolled: int, bonus: int) -> str:
    """Return "14 + 3 = 17", or just "14"."""
    if not bonus:
        return str(rolled)
    return f"{rolled} {'+' if bonus > 0 else '-'} {abs(bonus)} = {rolled + bonus}".replace("-", "−")


def given(edge: Edge, reason: str = "the situation") -> Leaning:
    return Leaning((reason,) * (edge == "advantage"), (reason,) * (edge == "disadvantage"))


def joined_edges(*edges: Edge) -> Edge:
    return Leaning(*(("",) * (each in edges) for each in ("advantage", "disadvantage"))).edge


def joined(lean: Leaning, found: Found) -> Leaning:
    helps, hinders = found.doing("advantage"), found.doing("disadvantage")
    return Leaning(lean.helps + helps, lean.hinders + hinders)


def hardships(numbers: Numbers, kind: str, ability: str) -> Leaning:
    """What the Guild's own rules do to a d20: load, exhaustion and afflictions."""
    hinders = ["Encumbered"] * (ability in PHYSICAL and numbers.encumbered)
    if numbers.exhaustion >= (1 if kind == "check" else 3):
        hinders.append(f"exhaustion {numbers.exhaustion}")
    tags = {kind} if kind == "attack" else {kind, ability} - {""}
    helps = [name for name, effect in numbers.effects.items() if effect.helps in tags]
    hinders += [name for name, effect in numbers.effects.items() if effect.hinders in tags]
    return Leaning(tuple(helps), tuple(hinders))


def words_of(numbers: Numbers, test: Test) -> set[str]:
    if test.subject == "save":
        trained = numbers.saves_well(test.ability)
    else:
        trained = bool(test.skill and numbers.training(test.skill))
    return {test.ability, test.skill, "proficient" * trained} - {""}


def modifiers_of(numbers: Numbers, test: Test, words: Set[str] = NO_WORDS) -> Found:
    return numbers.rules.about(test.subject, words_of(numbers, test) | words)


def leaning(numbers: Numbers, test: Test, edge: Edge = "", words: Set[str] = NO_WORDS) -> Leaning:
    helps, hinders = given(edge)
    own = hardships(numbers, test.kind, test.ability)
    lean = Leaning(helps + own.helps, hinders + own.hinders)
    return joined(lean, modifiers_of(numbers, test, words))


def bonus(numbers: Numbers, test: Test) -> int:
    """With the flat modifiers that always apply."""
    if test.subject == "save":
        return numbers.save(test.ability)
    if test.skill:
        return numbers.skill(test.skill, test.ability)
    return numbers.modifiers[test.ability] + modifiers_of(numbers, test).flat


def bare_bonus(numbers: Numbers, test: Test) -> int:
    return bonus(numbers, test) - modifiers_of(numbers, test).flat


def passive_perception(numbers: Numbers) -> int:
    test = Test("check", "wis", "perception")
    lean = {"": 0, "advantage": 5, "disadvantage": -5}[leaning(numbers, test).edge]
    return 10 + bonus(numbers, test) + lean


def d20(dice: Dice, purpose: str, plus: int, lean: Leaning) -> Rolled:
    return Rolled(_kept(dice.roll(2 if lean.edge else 1, 20, purpose), lean), plus, lean)


def _kept(faces: list[Face], lean: Leaning) -> int:
    kept = (max if lean.edge == "advantage" else min)(faces, key=lambda face: face.value)
    for face in faces:
        if face is not kept:
            face.mark = "dropped"
    return kept.value


def modified(dice: Dice, purpose: str, bare: int, lean: Leaning, found: Found) -> Rolled:
    """A d20 with its modifiers, whose advantage and disadvantage `lean` already has."""
    assured = "".join(found.doing("succeed")[:1])
    if doomed := found.doing("fail"):
        return Rolled(0, 0, Leaning(), doomed=doomed[0], assured=assured)
    faces, extras = dice.roll(2 if lean.edge else 1, 20, purpose), []
    ones = [face for face in faces if face.value == 1]
    if ones and (lucky := found.doing("lucky")):
        ones[0].mark = "dropped"
        faces = [face for face in faces if face is not ones[0]] + [dice.one(20, f"{purpose}, luck")]
        extras.append(f"{lucky[0]}: a 1 is rolled again.")
    natural = _kept(faces, lean)
    if again := found.doing("reroll"):
        for face in faces:
            face.mark = "dropped"
        natural = d20(dice, f"{purpose}, again", 0, lean).natural
        extras.append(f"{again[0]}: rolled again.")
    if natural < RELIABLE and (reliable := found.doing("reliable")):
        natural = RELIABLE
        extras.append(f"{reliable[0]}: it counts as {RELIABLE}.")
    for each in found:
        more = each.add.rolled(dice, f"{purpose}: {each.source.name}")
        bare += more
        if each.add.dice or (more and each.source.lasting):
            extras.append(f"That includes {each.source.name}, {signed(more)}.")
    return Rolled(natural, bare, lean, tuple(extras), assured=assured)


def roll(numbers: Numbers, test: Test, dice: Dice, edge: Edge = "") -> Rolled:
    """It uses up any effect that was good for one roll."""
    found, lean = modifiers_of(numbers, test), leaning(numbers, test, edge)
    rolled = modified(dice, test.name, bare_bonus(numbers, test), lean, found)
    effects.use_up(numbers.sheet.lasting, found)
    return rolled


def percent(plus: int, dc: int, edge: Edge) -> int:
    """The chance of reaching a DC."""
    once = min(20, max(0, 21 - dc + plus)) / 20
    chance = {"": once, "advantage": 1 - (1 - once) ** 2, "disadvantage": once**2}[edge]
    return round(chance * 100)
