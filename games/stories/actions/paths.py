"""Finding a field by a path such as "scenes/3/people/1/name", and changing it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.engine.refusal import Refusal
from games.stories.rules.form import Box, boxes_of, ids_of
from games.table.commit.taps import checked


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That part of the adventure has been removed.")


class Spot(NamedTuple):
    """One field of an adventure. Adventures are immutable, so a change makes a new one."""

    holder: Any
    box: Box
    # The whole adventure, with this in the holder's place.
    rebuild: Callable[[Any], Any]

    @property
    def value(self) -> Any:
        return getattr(self.holder, self.box.name)

    def holding(self, value: object, **others: object) -> Any:
        """The whole adventure with this field changed, or a refusal that names the field."""
        fields = {**vars(self.holder), self.box.name: value, **others}
        return self.rebuild(checked(type(self.holder), fields))


def spot_at(holder: Any, path: str, rebuild: Callable[[Any], Any] = lambda whole: whole) -> Spot:
    name, _, rest = path.partition("/")
    box = boxes_of(holder).get(name)
    if box is None or (rest and box.model is None):
        raise Gone
    spot = Spot(holder, box, rebuild)
    if not rest:
        return spot
    if box.kind == "section":
        return spot_at(spot.value, rest, spot.holding)
    row_id, _, rest = rest.partition("/")
    rows, ids = spot.value, ids_of(spot.value)
    if row_id not in ids:
        raise Gone
    at = ids.index(row_id)
    return spot_at(rows[at], rest, lambda row: spot.holding((*rows[:at], row, *rows[at + 1 :])))
