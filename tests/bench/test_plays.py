"""The benchmark's scripts stay playable. Times belong to the benchmark alone."""

import pytest

from tests.bench import seeding
from tests.support.sitting import Sitting


@pytest.mark.parametrize("game", seeding.GAMES)
def test_every_tap_of_a_play_is_accepted_and_shown_to_everyone(db, game):
    table = Sitting.of(seeding.play(game).prepare())
    taps, revision = seeding.play(game).taps(table), None
    for _ in range(45):
        sender, op, args = taps.send(revision)
        before = table.snapshot.revision
        revision = table.tap(sender, op, **args)
        assert (revision, table.last.number, table.last.audience) == (before + 1, revision, None)
