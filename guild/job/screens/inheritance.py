"""Forecasts that outlast a repertoire, which any new effect or change of gear replaces."""

from games.engine.memo import memoised
from guild.fifth_edition.combat.forecast import Forecast
from guild.fifth_edition.combat.option import Option


class Sums:
    """What has been worked out for one option."""

    def __init__(self, option: Option) -> None:
        self.option = option
        # By slot level and points.
        self.forecasts: dict[tuple[int, int], Forecast] = {}


class Inheritance:
    """What one creature's repertoires hand on: sums by option, while their grounds hold."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, dict[str, Sums]]] = {}

    def on(self, kind: str, grounds: object) -> dict[str, Sums]:
        if kind not in self._kept or self._kept[kind][0] != grounds:
            self._kept[kind] = (grounds, {})
        return self._kept[kind][1]


@memoised
def inheritance_of(key: str, hp: int | None) -> Inheritance:
    return Inheritance()
