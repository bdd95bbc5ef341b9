"""Sample tables for visitors to look around. They are told from real ones by their slugs."""

from collections.abc import Callable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Max, Q
from django.utils import timezone

from games.models import Seat, Table
from games.models.table import new_slug
from games.table.actions import lifecycle
from games.table.actions.script import Script
from games.table.commit import gate

# Other slugs are hexadecimal, so none begins like this. An imported table gets a new one.
PREFIX = "demo"
IS_DEMO = Q(slug__startswith=PREFIX)
# A demo that nobody has touched for this long is deleted.
IDLE = timedelta(days=7)

# How each is made, by the key of its game or campaign. `config` fills it in at start-up.
MAKERS: dict[str, Callable[[], Script]] = {}


def make(name: str, key: str) -> Seat:
    """Make a demo, and return its GM's seat, which has this key."""
    table = MAKERS[name]().snapshot.table
    # These need not go through the gate: nobody has a link to the table yet.
    Table.objects.filter(pk=table.id).update(slug=PREFIX + new_slug())
    try:
        with transaction.atomic():
            Seat.objects.filter(table=table.id, number=table.party.chair).update(key=key)
    except IntegrityError:
        # The same form was sent twice, and another process was first.
        gate.submit_as_system(table.id, lifecycle.Delete())
    return Seat.objects.select_related("table").get(key=key)


def delete_idle() -> None:
    demos = Table.objects.open().filter(IS_DEMO).annotate(latest=Max("entries__created"))
    for table_id in list(
        demos.filter(latest__lt=timezone.now() - IDLE).values_list("pk", flat=True)
    ):
        gate.submit_as_system(table_id, lifecycle.Delete())
