"""The benchmark's scripts stay playable. Times belong to the benchmark alone."""

from itertools import islice

import pytest

from tests.bench import fireball, seeding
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


def test_each_fireball_catches_eight_of_twenty_foes_beside_six_level_10_characters(db):
    table = Sitting.of(fireball.prepare())
    assert [member.sheet.level for member in table.state.active.values()] == [10] * 6
    assert len(table.state.foes) == 20
    for sender, op, args in islice(fireball.taps(table), 11):
        before = table.snapshot.revision
        assert table.tap(sender, op, **args) == before + 1
    assert sum(foe.hp < foe.max_hp for foe in table.state.foes.values()) == 8
