"""What the host's pages show of each table's chair, read for all of the tables at once."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest

from games.engine.people import Person
from games.models import Claim, Seat, Table
from games.table.actions import claims
from games.table.views import identity


class Chair(NamedTuple):
    gm: Person
    # Those who could be given it.
    candidates: list[Person]
    requests: list[Claim]
    # This browser's own seat at the table.
    own: Seat | None


def chairs(request: HttpRequest, tables: Iterable[Table]) -> dict[int, Chair]:
    """By table id."""
    holders = {table.pk: table.chair for table in tables}
    seated: dict[int, dict[int, Person]] = {pk: {} for pk in holders}
    rows = Seat.objects.filter(table__in=holders, removed=False).order_by("number")
    for pk, seat, name, has_device in rows.values_list("table", "number", "name", "has_device"):
        seated[pk][seat] = Person(seat, name, has_device)
    waiting, own = list(claims.for_the_chair(holders)), identity.own_seats(request)
    return {
        pk: Chair(
            people[holders[pk]],
            [each for each in people.values() if each.has_device],
            [each for each in waiting if each.table_id == pk],
            own.get(pk),
        )
        for pk, people in seated.items()
    }
