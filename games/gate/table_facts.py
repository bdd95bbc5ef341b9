"""A table's own row, its seats and the requests for them: a snapshot's `table`."""

from typing import NamedTuple

from games.models import Claim, Seat, Table
from games.rules.people import Party, Person


class Knock(NamedTuple):
    """An unanswered claim to a seat."""

    number: int
    seat: int


class TableFacts(NamedTuple):
    id: int
    slug: str
    name: str
    kind: str
    code: str
    screen_key: str
    locked: bool
    paused: bool
    address: str
    deleted: bool
    party: Party
    # The secret key of each seat in the ring.
    keys: dict[int, str]
    knocks: tuple[Knock, ...]


def load(table_id: int) -> TableFacts:
    table = Table.objects.get(pk=table_id)
    seats = list(Seat.objects.filter(table=table_id).order_by("position", "number"))
    claims = Claim.objects.filter(table=table_id, allowed=None).order_by("number")

    def people(removed: bool) -> tuple[Person, ...]:
        return tuple(Person(s.number, s.name, s.has_device) for s in seats if s.removed == removed)

    return TableFacts(
        id=table_id,
        slug=table.slug,
        name=table.name,
        kind=table.kind,
        code=table.code,
        screen_key=table.screen_key,
        locked=table.locked,
        paused=table.paused,
        address=table.address,
        deleted=table.deleted is not None,
        party=Party(people(False), table.chair, people(True)),
        keys={seat.number: seat.key for seat in seats if not seat.removed},
        knocks=tuple(Knock(*row) for row in claims.values_list("number", "seat")),
    )
