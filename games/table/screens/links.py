"""The links that lead to a table."""

from functools import lru_cache
from typing import TypedDict
from urllib.parse import urlsplit

from django.urls import reverse

from games.models import Table
from games.table import addresses, tunnel
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import TableInfo


class Links(TypedDict):
    code: str
    join: str
    gm: str
    screen: str
    players: list[str]


def screen_path(table: Table | TableInfo) -> str:
    """The key alone would do. The slug lets a proxy send it to the same process as the seats."""
    return f"/screen/{table.slug}-{table.screen_key}/"


def every_link(snapshot: Snapshot) -> Links:
    table = snapshot.table
    seats = {seat: reverse("seat-link", args=[key]) for seat, key in table.keys.items()}
    return {
        "code": table.code,
        "join": reverse("join", args=[table.code]),
        "gm": seats[table.party.chair],
        "screen": screen_path(table),
        "players": [seats[person.seat] for person in table.party.players],
    }


@lru_cache(maxsize=64)
def _host(origin: str) -> str:
    """Cached, because the shared screen's QR code is checked on every tap."""
    return urlsplit(origin).hostname or ""


def is_direct(origin: str) -> bool:
    """Whether a browser came by one of the machine's addresses, and not by a name or a proxy."""
    own = is_on_laptop(origin) or _host(origin) in addresses.reachable()
    return own and origin.startswith("http:")


def is_on_laptop(origin: str) -> bool:
    return addresses.is_loopback(_host(origin))


def address_choices(origin: str) -> tuple[str, ...]:
    """The machine's addresses, unless the browser came by a name that phones can use too."""
    return addresses.reachable() if is_direct(origin) else ()


def origin_for_phones(table: TableInfo, origin: str) -> str:
    """Empty if phones have no way to reach this server."""
    if not is_direct(origin):
        return origin
    return _at_own_address(addresses.reachable(), table.address, origin)


@lru_cache(maxsize=64)
def _at_own_address(choices: tuple[str, ...], chosen: str, origin: str) -> str:
    if not choices:
        return ""
    host = next(each for each in (chosen, _host(origin), choices[0]) if each in choices)
    return addresses.origin(host, urlsplit(origin).port or 80)


def join_link(table: TableInfo, origin: str) -> str:
    return join_link_at(origin_for_phones(table, origin), table.code)


def join_link_at(origin: str, code: str) -> str:
    if tunnel.is_origin(origin):
        return tunnel.join_link(code)
    return origin and origin + reverse("join", args=[code])
