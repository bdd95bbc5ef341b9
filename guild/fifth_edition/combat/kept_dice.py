"""Dice that remember, so that something can be worked out again with the same faces."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.dice import Dice, Face, faces_of

# The faces rolled, by what they were rolled for.
Kept = dict[str, list[int]]


class KeptDice(Dice):
    """It also decides which real dice to ask for, and which faces everyone is shown.

    A request for real dice stores nothing, so a player could learn a secret from being asked or
    not. They are asked only for their own side's dice, and for none that hang on a secret.
    """

    def __init__(self, dice: Dice, kept: Kept, *, knows_all: bool, shown: bool = True) -> None:
        super().__init__(lambda sides: dice.pick(range(1, sides + 1)))
        self.real, self.kept, self.knows_all = dice.real, kept, knows_all
        # A secret, or a die that the app rolled, has had a say in what happens next.
        self.secret_used = False
        self.any_hidden = False
        self._dice, self._shown = dice, shown
        self._taken: Counter[str] = Counter()
        self._scope, self._hidden, self._certain = "", False, False

    @contextmanager
    def rolling(self, scope: str, *, hidden: bool = False, certain: bool = False) -> Iterator[None]:
        """`hidden` dice are a foe's. `certain` ones are rolled whatever any secret holds."""
        outer = self._scope, self._hidden, self._certain
        self._scope, self._hidden, self._certain = scope, hidden, certain
        yield
        self._scope, self._hidden, self._certain = outer

    def roll(self, count: int, sides: int, purpose: str = "") -> list[Face]:
        key = f"{self._scope} {purpose} d{sides}"
        kept, at = self.kept.setdefault(key, []), self._taken[key]
        self._taken[key] += count
        old = [Face(sides, value, fresh=False) for value in kept[at : at + count]]
        new = self._fresh(count - len(old), sides, purpose) if count > len(old) else []
        kept += [face.value for face in new]
        if self._hidden:
            self.any_hidden = True
        else:
            self._dice.faces += (old if self._shown else []) + new
        return old + new

    def _fresh(self, count: int, sides: int, purpose: str) -> list[Face]:
        asked = self.knows_all or (not self._hidden and (self._certain or not self.secret_used))
        if not asked:
            self.secret_used = True
            return [Face(sides, self._dice.pick(faces_of(sides))) for _ in range(count)]
        faces = self._dice.roll(count, sides, purpose)
        del self._dice.faces[-count:]
        return faces

    def stop_asking(self) -> None:
        self.secret_used, self.knows_all = True, False
