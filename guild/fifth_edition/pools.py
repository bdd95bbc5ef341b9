"""The uses and charges of features and magic items, and what brings them back."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.dice import Dice
from guild.fifth_edition import equipment
from guild.fifth_edition.model import Rest, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Action, Recharge
from guild.fifth_edition.vocabulary.entries import Entry, MagicItem
from guild.fifth_edition.vocabulary.formulas import Values

UNLIMITED = 99
# The start of the key of a pool that every turn refills.
EACH_TURN = "turn/"


class Pool(NamedTuple):
    name: str
    # Where its spent uses are stored, and under which key.
    store: dict[str, int]
    key: str
    most: int
    recharge: Recharge
    # What a dawn gives back, if not all.
    regains: str = ""

    @property
    def left(self) -> int:
        return max(0, self.most - self.store.get(self.key, 0))

    @property
    def unlimited(self) -> bool:
        return self.most == UNLIMITED

    def spend(self, uses: int) -> None:
        """A negative number gives uses back."""
        used = min(self.most, self.store.get(self.key, 0) + uses)
        if used > 0 and not self.unlimited:
            self.store[self.key] = used
        else:
            self.store.pop(self.key, None)


def pools_of(key: str, entry: Entry, store: dict[str, int], values: Values) -> Iterator[Pool]:
    """An entry's own, under its key; and each action's, under "key/action"."""
    owners: list[tuple[str, Entry | Action]] = [(key, entry)] if entry.uses else []
    owners += [(f"{key}/{action.key}", action) for action in entry.actions if action.uses]
    for own, owner in owners:
        most = formulas.number(owner.uses, values)
        stored = EACH_TURN + own if owner.recharge == "turn" else own
        regains = owner.regains if isinstance(owner, MagicItem) else ""
        yield Pool(owner.name or entry.name, store, stored, most, owner.recharge, regains)


def by_key(pools: Iterator[Pool]) -> dict[str, Pool]:
    return {pool.key.removeprefix(EACH_TURN): pool for pool in pools}


def of_features(numbers: Numbers) -> dict[str, Pool]:
    found: dict[str, Pool] = {}
    for each in numbers.features:
        if each.feature.uses or any(action.uses for action in each.feature.actions):
            values = numbers.values({"level": each.level}, each.ability)
            found |= by_key(pools_of(each.key, each.feature, numbers.sheet.used, values))
    return found


def every(numbers: Numbers) -> Iterator[Pool]:
    yield from of_features(numbers).values()
    for item in numbers.sheet.items.values():
        if magic := equipment.magic_of(item):
            key = equipment.magic_key(item)
            yield from pools_of(key, magic, item.used, numbers.values({}, None))


def rest(sheet: Sheet, length: Rest, dice: Dice | None) -> list[str]:
    """Return the names of what came back. A short rest is a night, so it includes one dawn."""
    if not (sheet.used or any(item.used for item in sheet.items.values())):
        return []
    names = []
    for pool in every(Numbers(sheet)):
        due = pool.recharge != "never" and (length == "long" or pool.recharge != "long")
        if due and pool.left < pool.most:
            back = pool.most
            if pool.regains and length == "short" and dice:
                back = formulas.amount(pool.regains, {}).rolled(dice, f"{pool.name}: charges")
            pool.spend(-back)
            names.append(pool.name)
    return names
