"""The marks on each surface. None is regular both ways, so that nothing reads as a grid."""

import math
from collections.abc import Callable, Iterator
from random import Random

from PIL import Image

from guild.noticeboard.drawing import outlines
from guild.noticeboard.drawing.legend import Marks
from guild.noticeboard.drawing.pen import FAINT, INK, Pen, value_at
from guild.noticeboard.rules.plans import HEIGHT, WIDTH, Box, Point

SHEET: Box = (0, 0, WIDTH, HEIGHT)


def _steps(start: float, end: float, least: float, most: float, chance: Random) -> Iterator[Point]:
    at = start - chance.uniform(0, least)
    while at < end:
        step = chance.uniform(least, most)
        yield at, at + step
        at += step


def strewn(box: Box, spacing: float, chance: Random) -> Iterator[Point]:
    """A jittered lattice, from the top down: even, with no pattern to see."""
    left, top, right, bottom = box
    for row in range(math.ceil((bottom - top) / spacing) + 1):
        for column in range(math.ceil((right - left) / spacing) + 1):
            x = left + (column - row % 2 / 2 + chance.uniform(-0.35, 0.35)) * spacing
            yield x, top + (row + chance.uniform(-0.35, 0.35)) * spacing


def _tint(chance: Random, most: int) -> str:
    return f"{chance.choice(('#5a4020', '#ffffff'))}{chance.randrange(most):02x}"


def _courses(deep: Point, long: Point, ink: str) -> Callable[[Pen, Box, Random], None]:
    def lay(pen: Pen, box: Box, chance: Random) -> None:
        for top, bottom in _steps(box[1], box[3], *deep, chance):
            for left, right in _steps(box[0], box[2], *long, chance):
                piece = outlines.corners((left, top, right, bottom))
                pen.fill(piece, _tint(chance, 26))
                pen.line(piece[:3], ink, 0.05)

    return lay


def _flags(pen: Pen, box: Box, chance: Random) -> None:
    for top, bottom in _steps(box[1], box[3], 1.1, 2, chance):
        for left, right in _steps(box[0], box[2], 1.3, 3, chance):
            stone = outlines.in_box("octagon", (left, top, right - 0.12, bottom - 0.12), chance)
            stone = outlines.shaken(stone, 0.07, chance)
            pen.fill(stone, _tint(chance, 28))
            if chance.random() < 0.6:
                pen.edge(stone, "#2e221930", 0.05)


def _specks(pen: Pen, box: Box, chance: Random) -> None:
    for x, y in strewn(box, 1.1, chance):
        if chance.random() < 0.06:
            pebble = outlines.oval((x, y, x + 0.5, y + 0.36), 6)
            pen.edge(outlines.shaken(pebble, 0.05, chance), "#2e221980", 0.05)
        elif chance.random() < 0.7:
            pen.dot((x, y), chance.uniform(0.03, 0.07), FAINT)


def _tufts(pen: Pen, box: Box, chance: Random) -> None:
    for x, y in strewn(box, 2.2, chance):
        for lean in (-1, 0, 1)[: chance.choice((0, 2, 3, 3))]:
            tip = (x + lean * 0.3, y - chance.uniform(0.3, 0.55))
            pen.line([(x + lean * 0.12, y), tip], "#2e3a1470", 0.06)


def _ripples(pen: Pen, box: Box, chance: Random) -> None:
    for x, y in strewn(box, 2.3, chance):
        wave = [(x + i * 0.15, y + math.sin(i) * 0.09) for i in range(chance.randrange(7, 15))]
        pen.line(wave, chance.choice(("#ffffff78", "#1c3a4450")), 0.07)


def _furrows(pen: Pen, box: Box, chance: Random) -> None:
    for y, _ in _steps(box[1] - 3, box[3], 0.8, 1, chance):
        furrow = outlines.along([(box[0], y), (box[2], y + 3)], 1.5)
        pen.line(outlines.shaken(furrow, 0.07, chance), FAINT, 0.07)


MARKS: dict[Marks, Callable[[Pen, Box, Random], None]] = {
    "flags": _flags,
    "boards": _courses((0.7, 0.9), (5, 11), "#2e221944"),
    "bricks": _courses((0.55, 0.65), (0.9, 1.6), "#2e221968"),
    "specks": _specks,
    "tufts": _tufts,
    "ripples": _ripples,
    "furrows": _furrows,
}


def hatch(pen: Pen, where: Image.Image, paper: str, chance: Random) -> None:
    """Rock, as overlapping bundles of strokes, each at its own angle."""
    for x, y in strewn(SHEET, 1.05, chance):
        if not value_at(where, (x + chance.uniform(-0.5, 0.5), y + chance.uniform(-0.5, 0.5))):
            continue
        angle = chance.uniform(0, math.pi)
        dx, dy = math.cos(angle), math.sin(angle)
        pen.dot((x, y), 0.6, paper)
        for aside in (-0.42, -0.14, 0.14, 0.42):
            reach = chance.uniform(0.45, 0.7)
            from_x, from_y = x - dy * aside, y + dx * aside
            ends = [(from_x + dx * way, from_y + dy * way) for way in (-reach, reach)]
            pen.line(ends, INK + "c0", 0.07)
