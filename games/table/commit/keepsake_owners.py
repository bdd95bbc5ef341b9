"""Private keepsakes follow their owner from table to table.

A table's rows are a write-through cache of the owner's: a change at one table reaches the owner's
rows in the same transaction, and every other table reads them when the owner next looks there.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from django.db import transaction
from django.db.models import QuerySet

from games.engine.keepsakes import Keepsake
from games.engine.refusal import Refusal
from games.models.keepsake import KeepsakeOwner, KeepsakeOwnerSeat, OwnedKeepsake, TableKeepsake
from games.table.commit import keepsake_fitting, sql


def owner_of(table_id: int, seat: int) -> KeepsakeOwner | None:
    return KeepsakeOwner.objects.filter(seats__table=table_id, seats__seat=seat).first()


def differences(
    owner: KeepsakeOwner, table_id: int, seat: int, at_table: Iterable[Keepsake]
) -> tuple[list[Keepsake], list[Keepsake]]:
    """What a seat has to keep, and to discard, to match its owner."""
    rows = owner.keepsakes.exclude(json="").order_by("pk").values_list("kind", "key", "json")
    held = {each for each in at_table if each.owner == seat}
    wanted = keepsake_fitting.fitted_to(table_id, [Keepsake(*row, seat) for row in rows], held)
    return [each for each in wanted if each not in held], [*held.difference(wanted)]


def write_through(table_id: int, kept: Sequence[Keepsake], discarded: Sequence[Keepsake]) -> None:
    """Call before the table's rows change. It refuses to overwrite what this table has not seen."""
    owned = [
        (owner, each)
        for each in (*(gone._replace(json="") for gone in discarded), *kept)
        if each.owner is not None and (owner := owner_of(table_id, each.owner))
    ]
    for owner, (kind, key, json, seat) in owned:
        here = TableKeepsake.objects.filter(table=table_id, kind=kind, key=key, owner=seat)
        latest = owner.keepsakes.filter(kind=kind, key=key)
        if json and not keepsake_fitting.alike(kind, _json(here), _json(latest)):
            raise Refusal("You have changed this at another table. Reload this page to see it.")
    for owner, (kind, key, json, _) in owned:
        owner.keepsakes.update_or_create(kind=kind, key=key, defaults={"json": json})


def _json(rows: QuerySet[TableKeepsake] | QuerySet[OwnedKeepsake]) -> str:
    return rows.values_list("json", flat=True).first() or ""


@transaction.atomic
def join(owner: KeepsakeOwner, table_id: int, seat: int) -> None:
    """Give a seat this owner, unless it has one, and hand them what the seat has kept so far."""
    sql.lock(table_id)
    if not KeepsakeOwnerSeat.objects.get_or_create(
        table_id=table_id, seat=seat, defaults={"owner": owner}
    )[1]:
        return
    for each in TableKeepsake.objects.filter(table=table_id, owner=seat).order_by("number", "pk"):
        held = dict(owner.keepsakes.filter(kind=each.kind).values_list("key", "json"))
        translated = keepsake_fitting.alike(each.kind, each.json, held.get(each.key, ""))
        if held.get(each.key) == "" or each.json in held.values() or translated:
            continue
        # Nothing says which of two versions is wanted, so both are kept.
        keys = (each.key if n == 1 else f"{each.key[:70]} ({n})" for n in count(1))
        key = next(key for key in keys if key not in held)
        owner.keepsakes.create(kind=each.kind, key=key, json=each.json)


def copy(source: KeepsakeOwner, target: KeepsakeOwner) -> None:
    """Add what the target has never held."""
    rows = source.keepsakes.order_by("pk").values("kind", "key", "json")
    OwnedKeepsake.objects.bulk_create(
        (OwnedKeepsake(owner=target, **row) for row in rows), ignore_conflicts=True
    )


def drop_unused() -> None:
    """An owner is forgotten with the last of their tables."""
    KeepsakeOwner.objects.filter(seats=None).delete()
