"""Forecasts that outlast a repertoire, which any new effect or change of gear replaces."""

from weakref import WeakValueDictionary

from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.forecast import Forecast, Worth
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.numbers import label


class Sums:
    """What has been worked out for one option."""

    __slots__ = ("forecasts", "heeds_slot", "option", "worth")

    def __init__(self, option: Option) -> None:
        self.option = option
        self.worth: Worth | None = None
        self.heeds_slot: bool | None = None
        # By slot level and points.
        self.forecasts: dict[tuple[int, int], Forecast] = {}


class Inheritance:
    """What one creature's repertoires hand on: sums by option, while their grounds hold."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, dict[str, Sums]]] = {}

    def on(self, kind: str, grounds: object) -> dict[str, Sums]:
        kept = self._kept.get(kind)
        if kept is None or kept[0] != grounds:
            kept = self._kept[kind] = (grounds, {})
        return kept[1]


# Each lasts for as long as a repertoire holds it. So a page or a panel, which is drawn on a thread
# and with no memo, starts from what the table's live screens have worked out.
_HELD: WeakValueDictionary[tuple[object, ...], Inheritance] = WeakValueDictionary()


def inheritance_of(creature: Creature, hp: int | None) -> Inheritance:
    """`hp` sets apart the repertoires of a creature whose options depend on its health."""
    who = label(creature.stored) if isinstance(creature, Hero) else creature.name
    return _HELD.setdefault((creature.key, who, hp), Inheritance())
