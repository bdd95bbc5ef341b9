"""Dice as the rules see them: handed in, and remembered for the journal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from games.engine.refusal import Refusal

MOST_SIDES = 1000
T = TypeVar("T")

# Given a number of sides, answers from 1 to that number.
Chance = Callable[[int], int]

# The `sides` of a Fate die, whose faces are -1, 0 and 1.
FATE = 0

Mark = Literal["", "star", "star pair", "pair", "dropped", "good", "bad"]


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


@dataclass(slots=True)
class Face:
    """One die as it landed. Rules set `mark` to point it out."""

    sides: int
    value: int
    mark: Mark = ""
    fresh: bool = True


class FacesNeeded(Exception):
    """Real dice are in use, and the person has yet to say what these show."""

    def __init__(self, count: int, sides: int, purpose: str) -> None:
        super().__init__(count, sides, purpose)
        self.count, self.sides, self.purpose = count, sides, purpose


class Dice:
    """The dice for one command: the app's own or, when `entered` is a list, real ones.

    With real dice, a roll that runs past the entered faces raises `FacesNeeded`. The browser asks
    for them and sends the command again, so no game needs code for real dice.
    A None in place of a face leaves the rest to the app, so a roll that has begun can always end.
    """

    def __init__(self, chance: Chance, entered: Sequence[int | None] | None = None) -> None:
        self._chance = chance
        # Whether its sender rolls real dice, even if they have left the rest to the app.
        self.real = entered is not None
        self._asking = entered is not None and None not in entered
        self._entered = [value for value in entered or () if value is not None]
        self._any_entered = bool(self._entered)
        self.faces: list[Face] = []

    @property
    def by_hand(self) -> bool:
        return self._any_entered and self.rolled

    @property
    def rolled(self) -> bool:
        return any(face.fresh for face in self.faces)

    def roll(self, count: int, sides: int, purpose: str = "") -> list[Face]:
        """Roll in the open. `purpose` ("damage") titles the request for real dice."""
        possible = faces_of(sides)
        values, self._entered = self._entered[:count], self._entered[count:]
        for value in values:
            if value not in possible:
                die = "Fate die" if sides == FATE else f"d{sides}"
                raise Refusal(f"A {die} has no {value}. Enter the face that it shows.")
        if self._asking and len(values) < count:
            raise FacesNeeded(count - len(values), sides, purpose)
        values += [self.pick(possible) for _ in range(count - len(values))]
        faces = [Face(sides, value) for value in values]
        self.faces += faces
        return faces

    def one(self, sides: int, purpose: str = "") -> Face:
        return self.roll(1, sides, purpose)[0]

    def recall(self, sides: int, value: int) -> Face:
        """Show an earlier die again, as a correction does. It does not count as a roll."""
        face = Face(sides, value, fresh=False)
        self.faces.append(face)
        return face

    def stop_asking(self) -> None:
        """The app rolls whatever follows. Call this before any roll that depends on a secret.

        A request for real dice stores nothing, so asking or not would give the secret away free.
        """
        self.check_all_used()
        self._asking = False

    def check_all_used(self) -> None:
        if self._entered:
            raise Refusal("More dice were entered than this roll uses. Enter them again.")

    def pick(self, options: Sequence[T]) -> T:
        """Choose at random behind the scenes: never entered by hand, and not shown as a die."""
        return options[self._chance(len(options)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self._chance(len(rest)) - 1) for _ in items]
