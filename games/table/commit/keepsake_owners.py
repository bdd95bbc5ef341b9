"""Private keepsakes follow their owner from table to table, by way of a shelf.

A table's own rows are a write-through cache of it: a change at one table reaches the shelf in
the same transaction, and every other table reads the shelf when its owner next looks there.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from django.db import transaction
from django.db.models import QuerySet

from games.engine.keepsakes import Keepsake
from games.engine.refusal import Refusal
from games.models.keepsake import KeepsakeOwner, KeepsakeOwnerSeat, OwnedKeepsake, TableKeepsake
from games.table.commit import sql


def shelf_of(table_id: int, seat: int) -> KeepsakeOwner | None:
    return KeepsakeOwner.objects.filter(seats__table=table_id, seats__seat=seat).first()


def differences(
    shelf: KeepsakeOwner, seat: int, at_table: Iterable[Keepsake]
) -> tuple[list[Keepsake], list[Keepsake]]:
    """What a seat has to keep, and to discard, to match its shelf."""
    rows = shelf.keepsakes.exclude(json="").order_by("pk").values_list("kind", "key", "json")
    wanted = [Keepsake(*row, owner=seat) for row in rows]
    held = {each for each in at_table if each.owner == seat}
    return [each for each in wanted if each not in held], [*held.difference(wanted)]


def write_through(table_id: int, kept: Sequence[Keepsake], discarded: Sequence[Keepsake]) -> None:
    """Call before the table's rows change. It refuses to overwrite what this table has not seen."""
    shelved = [
        (shelf, each)
        for each in (*(gone._replace(json="") for gone in discarded), *kept)
        if each.owner is not None and (shelf := shelf_of(table_id, each.owner))
    ]
    for shelf, (kind, key, json, owner) in shelved:
        here = TableKeepsake.objects.filter(table=table_id, kind=kind, key=key, owner=owner)
        if json and _json(here) != _json(shelf.keepsakes.filter(kind=kind, key=key)):
            raise Refusal(f"You have changed {key} at another table. Reload this page to see it.")
    for shelf, (kind, key, json, _) in shelved:
        shelf.keepsakes.update_or_create(kind=kind, key=key, defaults={"json": json})


def _json(rows: QuerySet[TableKeepsake] | QuerySet[OwnedKeepsake]) -> str:
    return rows.values_list("json", flat=True).first() or ""


@transaction.atomic
def join(shelf: KeepsakeOwner, table_id: int, seat: int) -> None:
    """Give a seat this shelf, unless it has one, and put on it what the seat has kept so far."""
    sql.lock(table_id)
    if not KeepsakeOwnerSeat.objects.get_or_create(
        table_id=table_id, seat=seat, defaults={"shelf": shelf}
    )[1]:
        return
    for each in TableKeepsake.objects.filter(table=table_id, owner=seat).order_by("number", "pk"):
        held = dict(shelf.keepsakes.filter(kind=each.kind).values_list("key", "json"))
        if held.get(each.key) == "" or each.json in held.values():
            continue
        # Nothing says which of two versions is wanted, so both are kept.
        keys = (each.key if n == 1 else f"{each.key[:70]} ({n})" for n in count(1))
        key = next(key for key in keys if key not in held)
        shelf.keepsakes.create(kind=each.kind, key=key, json=each.json)


def copy(source: KeepsakeOwner, target: KeepsakeOwner) -> None:
    """Add what the target has never held."""
    rows = source.keepsakes.order_by("pk").values("kind", "key", "json")
    OwnedKeepsake.objects.bulk_create(
        (OwnedKeepsake(shelf=target, **row) for row in rows), ignore_conflicts=True
    )


def drop_unused() -> None:
    """A shelf goes with the last of its tables."""
    KeepsakeOwner.objects.filter(seats=None).delete()
