"""Shapes as polygons, in a plan's units."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from guild.noticeboard.rules.plans import Box, Patch, Point, Shape

Polygon = list[Point]


def placed(points: Sequence[Point], box: Box) -> Polygon:
    """From a square that runs from -1 to 1, into a box."""
    left, top, right, bottom = box
    across, down = (right - left) / 2, (bottom - top) / 2
    return [(left + (x + 1) * across, top + (y + 1) * down) for x, y in points]


def ring(radii: Sequence[float]) -> Polygon:
    """A point at each radius, clockwise from the top."""
    step = math.tau / len(radii)
    return [(r * math.sin(i * step), -r * math.cos(i * step)) for i, r in enumerate(radii)]


def corners(box: Box) -> Polygon:
    return placed([(-1, -1), (1, -1), (1, 1), (-1, 1)], box)


def oval(box: Box, sides: int = 64) -> Polygon:
    return placed(ring([1] * sides), box)


def rounded(points: Sequence[Point], closed: bool, times: int = 2) -> Polygon:
    """Chaikin's corner cutting."""
    for _ in range(times):
        cut = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in pairwise([*points, points[0]] if closed else points)
            for share in (0.25, 0.75)
        ]
        points = cut if closed else [points[0], *cut, points[-1]]
    return list(points)


def along(points: Sequence[Point], step: float) -> Polygon:
    """The same line, with a point about every step."""
    found = [points[0]]
    for (x, y), (to_x, to_y) in pairwise(points):
        parts = max(1, round(math.dist((x, y), (to_x, to_y)) / step))
        shares = (index / parts for index in range(1, parts + 1))
        found += [(x + (to_x - x) * share, y + (to_y - y) * share) for share in shares]
    return found


def shaken(points: Sequence[Point], by: float, chance: Random) -> Polygon:
    return [(x + chance.uniform(-by, by), y + chance.uniform(-by, by)) for x, y in points]


def _roughened(polygon: Polygon, chance: Random) -> Polygon:
    points = along([*polygon, polygon[0]], 1.3)[1:]
    return rounded(shaken(points, 0.36, chance), closed=True, times=1)


def in_box(shape: Shape, box: Box, chance: Random) -> Polygon:
    left, top, right, bottom = box
    match shape:
        case "square":
            return corners(box)
        case "round":
            return oval(box)
        case "octagon":
            cut = min(right - left, bottom - top) * 0.22
            upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
            return [*upper, *((x, top + bottom - y) for x, y in reversed(upper))]
        case "hull":
            side = [(-1, -0.8), (-0.9, -1), (-0.6, -1), (0.55, -1), (0.85, -0.8), (1.03, 0)]
            both = [*side, *((x, -y) for x, y in reversed(side))]
            return placed(rounded(both, closed=True, times=3), box)
        case "rough":
            # A superellipse fills more of its box than an oval does.
            edge = ((x, y, (abs(x) ** 3 + abs(y) ** 3) ** (1 / 3)) for x, y in ring([1] * 18))
            dents = [(x, y, reach / chance.uniform(0.84, 1.06)) for x, y, reach in edge]
            return _roughened(placed([(x / by, y / by) for x, y, by in dents], box), chance)


def _ribbon(line: Sequence[Point], width: float) -> Polygon:
    """A line's two sides, mitred at its bends."""
    normals = [
        ((y - to_y) / length, (to_x - x) / length)
        for (x, y), (to_x, to_y) in pairwise(line)
        if (length := math.dist((x, y), (to_x, to_y)))
    ]
    near, far = [], []
    bends = pairwise([normals[0], *normals, normals[-1]])
    for (x, y), ((ax, ay), (bx, by)) in zip(line, bends, strict=True):
        reach = width / 2 / (1 + ax * bx + ay * by)
        near.append((x + (ax + bx) * reach, y + (ay + by) * reach))
        far.append((x - (ax + bx) * reach, y - (ay + by) * reach))
    return [*near, *reversed(far)]


def of_patch(patch: Patch, chance: Random) -> Polygon:
    if patch.box:
        return in_box(patch.shape, patch.box, chance)
    points = list(patch.line or patch.outline)
    if patch.shape in ("rough", "round"):
        points = rounded(points, closed=not patch.line)
    polygon = _ribbon(points, patch.width) if patch.line else points
    if patch.shape != "rough":
        return polygon
    return (
        _roughened(polygon, chance)
        if not patch.line
        else shaken(along(polygon, 1.3), min(0.3, patch.width / 14), chance)
    )
