"""Read and store keepsakes."""

from collections.abc import Sequence

from games import limits
from games.engine.keepsakes import Keepsake
from games.engine.refusal import Refusal
from games.models import TableKeepsake
from games.models.rows import fetch
from games.table.commit import keepsake_owners

# Games see this many of the latest of each kind, and all private ones. A page can fetch the rest.
KEEPSAKES_AT_HAND = 300
_TABLE = TableKeepsake._meta.db_table
_NEWEST_FIRST = "ORDER BY number DESC, id DESC"
_AT_HAND = f"""
    SELECT kind, "key", "json", owner FROM {_TABLE}
    WHERE table_id = %s AND (owner IS NOT NULL OR id IN (
        SELECT id FROM (
            SELECT id, ROW_NUMBER() OVER (PARTITION BY kind {_NEWEST_FIRST}) AS place
            FROM {_TABLE} WHERE table_id = %s AND owner IS NULL
        ) AS shared WHERE place <= %s
    )) {_NEWEST_FIRST}
"""


def at_hand(table_id: int) -> tuple[Keepsake, ...]:
    return tuple(map(Keepsake._make, fetch(_AT_HAND, table_id, table_id, KEEPSAKES_AT_HAND)))


def keep(
    table_id: int,
    number: int,
    kept: Sequence[Keepsake],
    discarded: Sequence[Keepsake] = (),
    *,
    ending: bool = False,
) -> None:
    """What a game's `ending` keeps is taken even at a full table, or it could never end."""
    if not ending:
        _check_room(table_id, kept)
    keepsake_owners.write_through(table_id, kept, discarded)
    store(table_id, number, kept, discarded)


def store(
    table_id: int, number: int, kept: Sequence[Keepsake], discarded: Sequence[Keepsake]
) -> None:
    rows = TableKeepsake.objects.filter(table=table_id)
    for each in (*discarded, *kept):
        rows.filter(kind=each.kind, key=each.key, owner=each.owner).delete()
    TableKeepsake.objects.bulk_create(
        TableKeepsake(table_id=table_id, number=number, **k._asdict()) for k in kept
    )


def _check_room(table_id: int, kept: Sequence[Keepsake]) -> None:
    """A replacement needs no room, and a game limits its private keepsakes for itself."""
    shared = TableKeepsake.objects.filter(table=table_id, owner=None)
    adds = any(
        each.owner is None and not shared.filter(kind=each.kind, key=each.key).exists()
        for each in kept
    )
    if adds and shared.count() >= limits.KEEPSAKES:
        raise Refusal(f"This table already keeps {limits.KEEPSAKES:,} things. Remove some first.")
