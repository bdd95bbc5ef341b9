"""A table's own row, its seats and the requests for them: a snapshot's `table`."""

from typing import NamedTuple

from games.engine.people import Party, Person
from games.models import Claim, Seat, Table


class OpenClaim(NamedTuple):
    """An unanswered claim. One with neither a seat nor a name is for the shared screen."""

    number: int
    seat: int | None
    name: str
    word: str
    agreed: tuple[int, ...]

    @property
    def is_screen(self) -> bool:
        return self.seat is None and not self.name


class TableInfo(NamedTuple):
    id: int
    slug: str
    name: str
    kind: str
    code: str
    screen_key: str
    locked: bool
    paused: bool
    address: str
    status: Table.Status
    party: Party
    # The secret key of each seat in the ring.
    keys: dict[int, str]
    # The seats in the ring that are not newcomers. The chair's is always one.
    established: frozenset[int]
    claims: tuple[OpenClaim, ...]

    @property
    def is_open(self) -> bool:
        return self.status == Table.Status.OPEN


def load(table_id: int) -> TableInfo:
    table = Table.objects.get(pk=table_id)
    seats = list(Seat.objects.filter(table=table_id).order_by("position", "number"))
    claims = Claim.objects.filter(table=table_id, allowed=None).order_by("number")

    def people(removed: bool) -> tuple[Person, ...]:
        return tuple(Person(s.number, s.name, s.has_device) for s in seats if s.removed == removed)

    return TableInfo(
        id=table_id,
        slug=table.slug,
        name=table.name,
        kind=table.kind,
        code=table.code,
        screen_key=table.screen_key,
        locked=table.locked,
        paused=table.paused,
        address=table.address,
        status=Table.Status(table.status),
        party=Party(people(False), table.chair, people(True)),
        keys={seat.number: seat.key for seat in seats if not seat.removed},
        established=frozenset(
            [table.chair, *(seat.number for seat in seats if seat.established and not seat.removed)]
        ),
        claims=tuple(OpenClaim(c.number, c.seat, c.name, c.word, tuple(c.agreed)) for c in claims),
    )
