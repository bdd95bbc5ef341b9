"""At a table that is at its limits, no tap sends a screen much. Times belong to the benchmark."""

import pytest

from games import limits
from tests.bench import full
from tests.bench.full import table as furniture
from tests.bench.full.screens import Frames, open_at

LARGEST_FRAME = 50_000


@pytest.mark.parametrize("name", full.GAMES)
def test_no_frame_is_large(db, monkeypatch, name):
    # These two are slow to fill, and no screen here lists them.
    monkeypatch.setattr(limits, "PICTURES_IN_AN_ALBUM", 3)
    monkeypatch.setattr(furniture, "MOST_OWN", 1)
    game = full.game(name)
    table = game.prepare(hoarders=2)
    frames, largest = Frames(table.snapshot, open_at(table.snapshot.table, game.ELSEWHERE)), {}
    for sender, op, args in game.lap(table):
        table.tap(sender, op, **args)
        largest[op] = max(largest.get(op, 0), *map(len, frames.after(table.snapshot)))
    assert set(game.ROUTINE) <= set(largest)
    assert {op: size for op, size in largest.items() if size > LARGEST_FRAME} == {}
