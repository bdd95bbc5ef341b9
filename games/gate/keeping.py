"""Read and store keepsakes."""

from collections.abc import Sequence

from games import limits
from games.models import Kept
from games.rules.keepsakes import Keepsake
from games.rules.refusal import Refusal

# Games see this many of the latest keepsakes. A page can fetch the rest.
KEEPSAKES_AT_HAND = 300


def at_hand(table_id: int) -> tuple[Keepsake, ...]:
    kept = Kept.objects.filter(table=table_id).order_by("-number", "-pk")
    return tuple(Keepsake(*row) for row in kept.values_list(*Keepsake._fields)[:KEEPSAKES_AT_HAND])


def keep(
    table_id: int, number: int, kept: Sequence[Keepsake], discarded: Sequence[Keepsake] = ()
) -> None:
    rows = Kept.objects.filter(table=table_id)
    if kept and rows.count() >= limits.KEEPSAKES:
        raise Refusal(f"This table already keeps {limits.KEEPSAKES:,} things. Remove some first.")
    for each in (*discarded, *kept):
        rows.filter(kind=each.kind, key=each.key, owner=each.owner).delete()
    Kept.objects.bulk_create(Kept(table_id=table_id, number=number, **k._asdict()) for k in kept)
