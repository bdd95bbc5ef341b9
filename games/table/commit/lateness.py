"""Refuse a tap that waited on its device until it no longer makes sense."""

from functools import cache

from games.engine.refusal import Refusal
from games.engine.text import count
from games.table.commit import sql
from games.table.commit.batch import Batch
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.commit.taps import Tap

OLDEST_MINUTES = 30


class TooLate(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(f"Too late: {why}, so nothing was changed.")


def check(batch: Batch, snapshot: Snapshot, tap: Tap) -> None:
    """Typed words are taken at any age, but never into another game."""
    owner, game, (seen, age, follows) = (
        REGISTRY.owners.get(tap.command.op),
        snapshot.game,
        tap.made,
    )
    if seen is not None and game and game.rules is owner and game.number > seen:
        raise TooLate("that was for an earlier game")
    if tap.saves_words or tap.command.timeless:
        return
    if age > OLDEST_MINUTES * 60:
        waited = count(age // 3600, "hour") if age >= 7200 else count(age // 60, "minute")
        raise TooLate(f"that waited {waited} for a connection")
    if seen is None or seen >= snapshot.revision or not (points := _turning_points(owner)):
        return
    batch.flush()
    since = sql.standing_since(tap.table, seen, points)
    for op, other in since:
        if other not in follows:
            raise TooLate(f"that was tapped before {points[op]}")


@cache
def _turning_points(owner: object) -> dict[str, str]:
    return {
        op: command.turning_point
        for op, command in REGISTRY.commands.items()
        if command.turning_point and REGISTRY.owners.get(op) is owner
    }
