"""Store keepsakes."""

from collections.abc import Sequence

from games import limits
from games.models import Kept
from games.rules.keepsakes import Keepsake
from games.rules.refusal import Refusal


def keep(
    table_id: int, number: int, kept: Sequence[Keepsake], discarded: Sequence[Keepsake] = ()
) -> None:
    rows = Kept.objects.filter(table=table_id)
    if kept and rows.count() >= limits.KEEPSAKES:
        raise Refusal(f"This table already keeps {limits.KEEPSAKES:,} things. Remove some first.")
    for each in (*discarded, *kept):
        rows.filter(kind=each.kind, key=each.key, owner=each.owner).delete()
    Kept.objects.bulk_create(Kept(table_id=table_id, number=number, **k._asdict()) for k in kept)
