"""The links that lead to a table."""

from typing import TypedDict
from urllib.parse import urlsplit

from django.urls import reverse

from games.table import addresses
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import TableInfo


class Links(TypedDict):
    code: str
    join: str
    gm: str
    screen: str
    players: list[str]


def every_link(snapshot: Snapshot) -> Links:
    table = snapshot.table
    seats = {seat: reverse("seat-link", args=[key]) for seat, key in table.keys.items()}
    return {
        "code": table.code,
        "join": reverse("join", args=[table.code]),
        "gm": seats[table.party.chair],
        "screen": reverse("screen", args=[table.screen_key]),
        "players": [seats[person.seat] for person in table.party.players],
    }


def address_choices(origin: str) -> tuple[str, ...]:
    """The machine's addresses, unless the browser came by a name that phones can use too."""
    host = urlsplit(origin).hostname
    local = host in ("localhost", "127.0.0.1", "::1") or host in addresses.reachable()
    return addresses.reachable() if local and origin.startswith("http:") else ()


def origin_for_phones(table: TableInfo, origin: str) -> str:
    choices, seen = address_choices(origin), urlsplit(origin)
    if not choices:
        return origin
    host = next(each for each in (table.address, seen.hostname, choices[0]) if each in choices)
    return addresses.origin(host, seen.port or 80)


def join_link(table: TableInfo, origin: str) -> str:
    return origin_for_phones(table, origin) + reverse("join", args=[table.code])
