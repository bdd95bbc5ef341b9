"""Draws one thing, from the strokes that the legend gives its symbol."""

import math
from collections.abc import Iterator
from random import Random

from guild.noticeboard.drawing import outlines
from guild.noticeboard.drawing.legend import Stroke, legend
from guild.noticeboard.drawing.outlines import Polygon
from guild.noticeboard.drawing.pen import SHADOW, Pen
from guild.noticeboard.rules.plans import Box, Thing

# Forms that are lines in their colour. The others are filled with it, and inked round.
OPEN = ("line", "bars", "spokes")


def _stone(box: Box, chance: Random) -> Polygon:
    return outlines.placed(outlines.ring([chance.uniform(0.76, 1) for _ in range(9)]), box)


def _figures(stroke: Stroke, height: float, chance: Random) -> Iterator[Polygon]:
    left, top, right, bottom = box = stroke.at[0], stroke.at[1], stroke.at[2], stroke.at[3]
    number = round(stroke.number)
    match stroke.form:
        case "shape" | "line":
            yield list(zip(stroke.at[::2], stroke.at[1::2], strict=True))
        case "box":
            yield outlines.corners(box)
        case "oval":
            yield outlines.oval(box, 32)
        case "stone":
            yield _stone(box, chance)
        case "leaves":
            lobes = [chance.uniform(0.14, 0.28) for _ in range(number)]
            radii = [0.76 + lobe * bulge for lobe in lobes for bulge in (0, 0.7, 1, 1, 0.7)]
            yield outlines.placed(outlines.ring(radii), box)
        case "star":
            radii = [radius for _ in range(number) for radius in (1, 0.22 + number * 0.035)]
            yield outlines.placed(outlines.ring(radii), box)
        case "spokes":
            for tip in outlines.ring([1] * number):
                yield outlines.placed([(0, 0), tip], box)
        case "bars":
            gaps = max(2, round(height * (bottom - top) / 2 * stroke.number))
            for y in (top + (bottom - top) * index / gaps for index in range(1, gaps)):
                yield [(left, y), (right, y)]
        case "heap":
            for _ in range(number):
                x, y = chance.uniform(left, right), chance.uniform(top, bottom)
                reach = chance.uniform(0.12, 0.28)
                yield _stone((x - reach, y - reach, x + reach, y + reach), chance)


def draw(pen: Pen, thing: Thing, chance: Random) -> None:
    symbol = legend().symbols[thing.symbol]
    width = thing.width or symbol.size[0]
    height = thing.height or width * symbol.size[1] / symbol.size[0]
    cos, sin = math.cos(math.radians(thing.degrees)), math.sin(math.radians(thing.degrees))
    for index, stroke in enumerate(symbol.strokes):
        colour = legend().colours[stroke.colour]
        for figure in _figures(stroke, height, chance):
            sized = ((x * width / 2, y * height / 2) for x, y in figure)
            points = [(thing.x + x * cos - y * sin, thing.y + x * sin + y * cos) for x, y in sized]
            if stroke.form in OPEN:
                pen.line(points, colour, 0.075)
                continue
            if index == 0 and symbol.tall:
                pen.fill([(x + symbol.tall, y + symbol.tall) for x, y in points], SHADOW)
            pen.fill(points, colour)
            # A colour with an alpha is a wash, which has no outline.
            if len(colour) == len("#rrggbb"):
                pen.edge(points, width=0.1 if index == 0 else 0.06)
