"""A table's own row, its seats and the requests for them: a snapshot's `table`."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import from_json

from games.engine.people import Party, Person
from games.models import Table
from games.models.rows import fetch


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


class _SeatRow(NamedTuple):
    number: int
    name: str
    has_device: bool
    removed: bool
    established: bool
    key: str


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
    columns = "slug, name, kind, code, screen_key, locked, paused, address, status, chair"
    found = fetch(f"SELECT {columns} FROM games_table WHERE id = %s", table_id)
    if not found:
        raise Table.DoesNotExist
    slug, name, kind, code, screen_key, locked, paused, address, status, chair = found[0]
    seats = _seats(table_id)
    ring = [seat for seat in seats if not seat.removed]
    return TableInfo(
        id=table_id,
        slug=slug,
        name=name,
        kind=kind,
        code=code,
        screen_key=screen_key,
        locked=locked,
        paused=paused,
        address=address,
        status=Table.Status(status),
        party=Party(_people(ring), chair, _people(seat for seat in seats if seat.removed)),
        keys={seat.number: seat.key for seat in ring},
        established=frozenset([chair, *(seat.number for seat in ring if seat.established)]),
        claims=_claims(table_id),
    )


def _seats(table_id: int) -> list[_SeatRow]:
    columns = '", "'.join(_SeatRow._fields)
    query = f'SELECT "{columns}" FROM games_seat WHERE table_id = %s ORDER BY position, number'
    return list(map(_SeatRow._make, fetch(query, table_id)))


def _people(seats: Iterable[_SeatRow]) -> tuple[Person, ...]:
    return tuple(Person(seat.number, seat.name, seat.has_device) for seat in seats)


def _claims(table_id: int) -> tuple[OpenClaim, ...]:
    rows = fetch(
        "SELECT number, seat, name, word, agreed FROM games_claim"
        " WHERE table_id = %s AND allowed IS NULL ORDER BY number",
        table_id,
    )
    return tuple(OpenClaim._make((*row, tuple(from_json(agreed)))) for *row, agreed in rows)
