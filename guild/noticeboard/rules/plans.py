"""A job's map, as data: its rooms, the ways between them, and what stands in them.

A plan is 96 units by 54, from the top left. It has no labels, traps, foes or hidden doors, because
the players see it. Its surfaces and symbols are those of `content/legend.toml`.
"""

from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from games.engine.content import Content, load
from games.pictures.rules.keys import Area, PictureInfo

SOURCE = "plan"
FOLDER = Path(__file__).parent.parent / "content" / "plans"
WIDTH, HEIGHT = 96, 54
PIXELS_PER_UNIT = 20
# Rooms are at least this far apart, so that fog has somewhere to end.
GAP = 3

Point = tuple[float, float]
# Left, top, right and bottom.
Box = tuple[float, float, float, float]
Shape = Literal["square", "round", "octagon", "rough", "hull"]


class Patch(Content):
    """A stretch of one surface: in a box, along a line, or inside an outline."""

    surface: str = ""
    shape: Shape = "square"
    box: Box | None = None
    line: tuple[Point, ...] = ()
    width: float = 3
    outline: tuple[Point, ...] = ()

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if sum(map(bool, (self.box, self.line, self.outline))) != 1:
            raise ValueError("Give one of box, line and outline.")
        return self


class Thing(NamedTuple):
    """A symbol, by its centre. It turns clockwise, and keeps its proportions unless given both."""

    symbol: str
    x: float
    y: float
    degrees: float = 0
    width: float = 0
    height: float = 0


class Row(NamedTuple):
    """Several of a thing, evenly spaced from where it is to a point."""

    number: int
    first: Thing
    last: Point

    def things(self) -> list[Thing]:
        across, down = self.last[0] - self.first.x, self.last[1] - self.first.y
        steps = (index / (self.number - 1) for index in range(self.number))
        x, y = self.first.x, self.first.y
        return [self.first._replace(x=x + across * step, y=y + down * step) for step in steps]


class Furnished(Content):
    things: tuple[Thing, ...] = ()
    rows: tuple[Row, ...] = ()

    def furniture(self) -> list[Thing]:
        return [*(thing for row in self.rows for thing in row.things()), *self.things]


class Room(Furnished):
    box: Box
    shape: Shape = "square"
    # The plan's floor, unless it is set. "none" leaves the ground as it is.
    surface: str = ""
    walled: bool = True


class Plan(Furnished):
    name: str
    ground: str = "rock"
    floor: str = "flags"
    # In the order of painting: land lies under the walls, and inlays on the floors within them.
    land: tuple[Patch, ...] = ()
    passages: tuple[Patch, ...] = ()
    rooms: dict[str, Room]
    inlays: tuple[Patch, ...] = ()

    @model_validator(mode="after")
    def _rooms_are_apart(self) -> Self:
        for (name, room), (other_name, other) in combinations(self.rooms.items(), 2):
            if gap_between(room.box, other.box) < GAP:
                raise ValueError(f"{name} and {other_name} are less than {GAP} apart.")
        return self


def gap_between(one: Box, other: Box) -> float:
    """Negative if they overlap."""
    return max(other[0] - one[2], one[0] - other[2], other[1] - one[3], one[1] - other[3])


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


@cache
def plan(name: str) -> Plan:
    return load(FOLDER / f"{name}.toml", Plan)


def key(name: str) -> str:
    return f"{SOURCE}:{name}"


def info(name: str) -> PictureInfo | None:
    if name not in names():
        return None
    width, height = WIDTH * PIXELS_PER_UNIT, HEIGHT * PIXELS_PER_UNIT
    return PictureInfo(name=plan(name).name, width=width, height=height)


def rooms(name: str) -> tuple[str, ...]:
    return tuple(plan(name).rooms)


@cache
def _surroundings(name: str) -> dict[str, Box]:
    """Region growing: every room's sides move out together until they meet another's, or the edge.

    So the passage between two rooms is uncovered once both have been seen.
    """
    boxes = {room: each.box for room, each in plan(name).rooms.items()}
    for _ in range(24):
        for side, step in enumerate((-0.5, -0.5, 0.5, 0.5)):
            for room, box in boxes.items():
                left, top, right, bottom = (at + step * (i == side) for i, at in enumerate(box))
                grown = (max(left, 0), max(top, 0), min(right, WIDTH), min(bottom, HEIGHT))
                if all(gap_between(grown, boxes[other]) >= 0 for other in boxes if other != room):
                    boxes[room] = grown
    return boxes


def area(name: str, room: str) -> Area:
    """What a scene in this room uncovers: all of it, and nothing of any other."""
    left, top, right, bottom = _surroundings(name)[room]
    return left / WIDTH, top / HEIGHT, right / WIDTH, bottom / HEIGHT
