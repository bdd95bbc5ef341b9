"""The bitmap that strokes leave."""

from math import dist
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.pictures.rules.fog import LONGEST_PACKED, MOST_CELLS, Fog, unpacked

FRACTION = st.floats(0, 1)
COVERED = unpacked("", 160, 120)


def distance_to_segment(point, start, end):
    way = [b - a for a, b in zip(start, end, strict=True)]
    along = sum((p - a) * w for p, a, w in zip(point, start, way, strict=True))
    share = min(1, max(0, along / (dist(start, end) ** 2 or 1)))
    return dist(point, [a + w * share for a, w in zip(start, way, strict=True)])


@settings(max_examples=60)
@given(st.tuples(FRACTION, FRACTION), st.tuples(FRACTION, FRACTION), st.floats(0.01, 0.25))
def test_a_stroke_uncovers_the_cells_within_its_radius_and_no_others(start, end, radius):
    fog = COVERED.stroked([start, end], radius, cover=False)
    columns, rows = fog.columns, len(fog.rows)
    ends = [(x * columns, y * rows) for x, y in (start, end)]
    for x in range(columns):
        for y in range(rows):
            beyond = distance_to_segment((x + 0.5, y + 0.5), *ends) - radius * columns
            if abs(beyond) > 1e-6:
                assert fog.is_clear_at((x + 0.5) / columns, (y + 0.5) / rows) == (beyond < 0)
    assert fog.stroked([start, end], radius, cover=True) == COVERED
    assert unpacked(fog.packed, 160, 120) == fog


def test_an_area_is_uncovered_whichever_way_round_its_corners_are():
    fog = COVERED.uncovering((0.5, 0.5, 1, 0.25))
    assert fog == COVERED.uncovering((0.5, 0.25, 1, 0.5))
    assert fog.is_clear_at(1, 0.3)
    assert not any(fog.is_clear_at(*point) for point in [(0.49, 0.3), (0.7, 0.2), (0.7, 0.51)])


def test_the_most_ragged_fog_fits_its_limit():
    random = Random(0)
    noise = Fog(MOST_CELLS, tuple(random.getrandbits(MOST_CELLS) for _ in range(MOST_CELLS)))
    assert len(noise.packed) <= LONGEST_PACKED
    assert unpacked(noise.packed, 3000, 3000) == noise


@pytest.mark.parametrize("stored", ["not base 64 ☃", "AAAA", "="])
def test_fog_that_cannot_be_read_covers_everything(stored):
    assert unpacked(stored, 160, 120) == COVERED


@pytest.mark.parametrize("size", [(1, 1), (3072, 1), (2, 3072)])
def test_any_shape_of_picture_has_fog(size):
    assert unpacked("", *size).uncovering((0, 0, 1, 1)).is_clear_at(1, 1)


@pytest.mark.parametrize(
    ("areas", "extent"),
    [
        ([], None),
        ([(0, 0, 1, 1)], (0, 0, 1, 1)),
        ([(0.3, 0.55, 0.4, 0.6)], (0.25, 0.5, 0.5, 0.75)),
        ([(0.8, 0.1, 0.9, 0.2), (0.25, 0.3, 0.3, 0.5)], (0.25, 0, 1, 0.5)),
    ],
)
def test_the_extent_holds_all_that_is_uncovered(areas, extent):
    fog = COVERED
    for area in areas:
        fog = fog.uncovering(area)
    assert fog.extent(4) == extent
