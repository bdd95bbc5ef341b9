"""Fog over a map: a coarse bitmap, so that any number of strokes leaves a small, bounded state."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from math import ceil, floor, hypot, sqrt
from operator import or_
from typing import NamedTuple, Self

from games.pictures.rules.keys import Area

# Along a picture's longer side.
MOST_CELLS = 160
# In pixels. A small picture has fewer cells.
SMALLEST_CELL = 4
# The longest that `Fog.packed` can be, when zlib gains nothing.
LONGEST_PACKED = 4400

# Across and down, as fractions of the picture; or, inside this module, in cells.
Point = tuple[float, float]


class Fog(NamedTuple):
    columns: int
    # Top to bottom. Bit `n` of a row is set where its cell in column `n` has been uncovered.
    rows: tuple[int, ...]

    @property
    def row_bytes(self) -> int:
        return ceil(self.columns / 8)

    @property
    def bits(self) -> bytes:
        return b"".join(row.to_bytes(self.row_bytes, "little") for row in self.rows)

    @property
    def packed(self) -> str:
        """As it is stored. Fog that covers everything is ""."""
        return b64encode(zlib.compress(self.bits, 9)).decode() if any(self.rows) else ""

    def extent(self, steps: int) -> Area | None:
        """The rectangle round all that is uncovered, rounded outwards to `steps` a side."""
        clear, height = [at for at, row in enumerate(self.rows) if row], len(self.rows)
        if not clear:
            return None
        columns = reduce(or_, self.rows)
        first, end = (columns & -columns).bit_length() - 1, columns.bit_length()
        return (
            floor(first * steps / self.columns) / steps,
            floor(clear[0] * steps / height) / steps,
            ceil(end * steps / self.columns) / steps,
            ceil((clear[-1] + 1) * steps / height) / steps,
        )

    def is_clear_at(self, x: float, y: float) -> bool:
        row = self.rows[min(int(y * len(self.rows)), len(self.rows) - 1)]
        return bool(row >> min(int(x * self.columns), self.columns - 1) & 1)

    def uncovering(self, area: Area) -> Self:
        left, right = (round(edge * self.columns) for edge in sorted(area[0::2]))
        top, bottom = (round(edge * len(self.rows)) for edge in sorted(area[1::2]))
        run = (1 << right) - (1 << left)
        rows = (row | run if top <= at < bottom else row for at, row in enumerate(self.rows))
        return self._replace(rows=tuple(rows))

    def stroked(self, points: Sequence[Point], radius: float, *, cover: bool) -> Self:
        """After a round brush has gone through the points. `radius` is of the longer side."""
        rows, height = list(self.rows), len(self.rows)
        reach = radius * max(self.columns, height)
        # From the centre of the first cell, so that whole numbers are cells' centres.
        path = [(x * self.columns - 0.5, y * height - 0.5) for x, y in points]
        for start, end in pairwise([path[0], *path]):
            top, bottom = sorted((start[1], end[1]))
            for at in range(max(0, ceil(top - reach)), min(height, floor(bottom + reach) + 1)):
                if edges := list(_crossings(start, end, reach, at)):
                    left, right = max(0, ceil(min(edges))), min(self.columns, floor(max(edges)) + 1)
                    run = (1 << right) - (1 << left) if left < right else 0
                    rows[at] = rows[at] & ~run if cover else rows[at] | run
        return self._replace(rows=tuple(rows))


def _crossings(start: Point, end: Point, reach: float, y: int) -> Iterator[float]:
    """Where a row meets the ends and sides of a capsule. It is convex, so the extremes span it."""
    for centre_x, centre_y in (start, end):
        if (square := reach**2 - (y - centre_y) ** 2) >= 0:
            yield centre_x - sqrt(square)
            yield centre_x + sqrt(square)
    across, down = end[0] - start[0], end[1] - start[1]
    if down:
        side = reach / hypot(across, down)
        for offset in (side, -side):
            if 0 <= (along := (y - start[1] - across * offset) / down) <= 1:
                yield start[0] - down * offset + across * along


@lru_cache(maxsize=256)
def unpacked(packed: str, width: int, height: int) -> Fog:
    """The fog on a picture of this size. Text that cannot be read leaves it all covered."""
    longer = max(width, height)
    cells = min(MOST_CELLS, longer / SMALLEST_CELL)
    columns, rows = (max(1, round(side * cells / longer)) for side in (width, height))
    step = ceil(columns / 8)
    try:
        bits = zlib.decompressobj().decompress(b64decode(packed), step * rows)
    except (ValueError, zlib.error):
        bits = b""
    each_row = (int.from_bytes(bits[at * step : (at + 1) * step], "little") for at in range(rows))
    return Fog(columns, tuple(row % (1 << columns) for row in each_row))
