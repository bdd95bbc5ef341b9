"""Changing an adventure: one field, or one row of a list, at a time."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, StrictBool, StringConstraints, ValidationError

from games.engine.refusal import Refusal
from games.pictures.rules.keys import Area, usable
from games.stories.actions import keeping
from games.stories.actions.paths import Gone, Spot, spot_at
from games.stories.actions.shelving import Authoring, Key
from games.stories.rules.collection import OutlineRef
from games.stories.rules.form import as_stored, as_typed, heading_of, ids_of
from games.stories.rules.outline import MOST_REMOVED, CardId, Outline, Removed
from games.table.commit.action import ActionContext, AlreadySo

Path = Annotated[str, StringConstraints(max_length=200)]
Percent = Annotated[int, Field(ge=0, le=100)]

HEADING_LIMIT = 60
EDGES = ("left", "top", "right", "bottom")


class Revising(Authoring):
    key: Key

    def outline(self, context: ActionContext) -> Outline:
        return keeping.opened(context.snapshot, context.viewer, OutlineRef(key=self.key, own=True))

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        raise NotImplementedError

    def apply(self, context: ActionContext) -> None:
        outline = self.outline(context)
        revised = self.revised(outline, context)
        if revised == outline:
            raise AlreadySo
        keeping.save(context, revised, self.key)


class Write(Revising):
    """Each field saves by itself, so that a half-typed number holds up no other field's words."""

    op = "stories.write"
    timeless = True

    at: Path
    value: StrictBool | str | list[str]

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        spot = spot_at(self.outline(context), self.at)
        return {} if spot.box.model else {"value": as_typed(spot.box, spot.value)}

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        spot = spot_at(outline, self.at)
        if spot.box.model:
            raise Gone
        if spot.box.kind != "picture" or self.value == spot.value:
            return spot.holding(as_stored(spot.box, self.value))
        if self.value and not usable(str(self.value), context.snapshot.keepsakes, context.sender):
            raise Refusal("That picture is not in your album. Choose another.")
        # The area was a part of the old picture.
        return spot.holding(self.value, area=None)


def edges_of(area: Area | None) -> dict[str, int]:
    """As percentages. With no area yet, the form starts from the middle of the map."""
    fractions = area or (0.25, 0.25, 0.75, 0.75)
    return {edge: round(100 * each) for edge, each in zip(EDGES, fractions, strict=True)}


class Uncover(Revising):
    """Choose the part of its map that a scene uncovers. An empty one means none."""

    op = "stories.uncover"

    scene: CardId
    left: Percent = 0
    top: Percent = 0
    right: Percent = 0
    bottom: Percent = 0

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        card = self.outline(context).card(self.scene)
        return edges_of(card.area if card else None)

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        spot = spot_at(outline, f"scenes/{self.scene}/picture")
        left, right = sorted((self.left / 100, self.right / 100))
        top, bottom = sorted((self.top / 100, self.bottom / 100))
        area = (left, top, right, bottom) if left < right and top < bottom else None
        return spot.holding(spot.value, area=area)


class Rearranging(Revising):
    # The list, and the id of a row of it.
    at: Path
    row: CardId

    def rows(self, outline: Outline) -> tuple[Spot, list[Any], int | None]:
        """The list, its rows with their ids made permanent, and where this one is among them."""
        spot = spot_at(outline, self.at)
        if spot.box.kind != "rows":
            raise Gone
        ids = ids_of(spot.value)
        rows = [r.model_copy(update={"id": i}) for r, i in zip(spot.value, ids, strict=True)]
        return spot, rows, ids.index(self.row) if self.row in ids else None


def _with_one_more(spot: Spot, rows: list[Any], place: int, row: object) -> Any:
    if len(rows) >= spot.box.most:
        raise Refusal(f"{spot.box.title}: the most is {spot.box.most}. Remove one first.")
    return spot.holding((*rows[:place], row, *rows[place:]))


class Add(Rearranging):
    """A blank row at the end, or a duplicate after the one that it is `like`."""

    op = "stories.add"

    like: CardId | None = None

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        spot, rows, place = self.rows(outline)
        if place is not None:
            raise AlreadySo
        if self.like is None:
            return _with_one_more(spot, rows, len(rows), spot.box.model(id=self.row))
        for after, row in enumerate(rows, 1):
            if row.id == self.like:
                return _with_one_more(spot, rows, after, row.model_copy(update={"id": self.row}))
        raise Gone


class Reorder(Rearranging):
    op = "stories.move"

    # Counted from 1.
    place: Annotated[int, Field(ge=1, le=1000)]

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        spot, rows, place = self.rows(outline)
        if place is None:
            raise Gone
        rows.insert(self.place - 1, rows.pop(place))
        return spot.holding(rows)


class Remove(Rearranging):
    op = "stories.remove"

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        spot, rows, place = self.rows(outline)
        if place is None:
            raise AlreadySo
        row, removed = rows.pop(place), outline.removed
        if row != spot.box.model(id=row.id):
            heading, json = heading_of(row)[:HEADING_LIMIT], row.model_dump_json()
            latest = Removed(path=self.at, id=row.id, place=place, heading=heading, row=json)
            removed = (latest, *removed)[:MOST_REMOVED]
        return spot.holding(rows).model_copy(update={"removed": removed})


class PutBack(Rearranging):
    op = "stories.put_back"

    def revised(self, outline: Outline, context: ActionContext) -> Any:
        spot, rows, place = self.rows(outline)
        removed = next((r for r in outline.removed if (r.path, r.id) == (self.at, self.row)), None)
        if removed is None:
            raise Gone if place is None else AlreadySo
        try:
            row = spot.box.model.model_validate_json(removed.row)
        except ValidationError:
            raise Refusal("That was kept in a form that can no longer be read.") from None
        row_id = self.row if place is None else outline.unused_id(self.at, ids_of(rows))
        whole = _with_one_more(spot, rows, removed.place, row.model_copy(update={"id": row_id}))
        others = tuple(each for each in outline.removed if each is not removed)
        return whole.model_copy(update={"removed": others})


ACTIONS = (Write, Uncover, Add, Reorder, Remove, PutBack)
