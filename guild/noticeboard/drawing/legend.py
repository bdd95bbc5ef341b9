"""How a plan's surfaces and symbols look."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from games.engine.content import Content, load

Marks = Literal["none", "flags", "boards", "bricks", "specks", "tufts", "ripples", "furrows"]
Form = Literal["box", "oval", "stone", "leaves", "shape", "line", "bars", "spokes", "star", "heap"]


class Surface(Content):
    colour: str
    marks: Marks = "none"
    # Whether a line is inked round it.
    edged: bool = True
    # Symbols that are strewn over it, about this far apart.
    grows: tuple[str, ...] = ()
    spacing: float = 4


class Stroke(NamedTuple):
    """Its numbers are points, or a box, in a symbol that runs from -1 to 1 each way."""

    form: Form
    colour: str
    at: tuple[float, ...] = (-1, -1, 1, 1)
    # Of spokes, a star's points or stones in a heap; or of bars to a unit.
    number: float = 0


class Symbol(Content):
    size: tuple[float, float]
    strokes: tuple[Stroke, ...]
    # How far its first stroke's shadow falls.
    tall: float = 0.25


class Legend(Content):
    colours: dict[str, str]
    surfaces: dict[str, Surface]
    symbols: dict[str, Symbol]


@cache
def legend() -> Legend:
    return load(Path(__file__).parent.parent / "content" / "legend.toml", Legend)
