"""The sheets that every table has: inviting people, the seats, and the settings."""

import zlib
from typing import NamedTuple

from django.urls import reverse

from games.engine.memo import interned
from games.engine.people import Person, Viewer
from games.engine.regions import Leaf, Panel
from games.engine.ruleset import RuleSet
from games.table.actions import chair, trust
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import TableInfo
from games.table.screens import links
from games.table.screens.claims import claims_view
from games.table.screens.page_request import PageRequest

# How many of those who have left get a button each.
LATELY_LEFT = 8


class InviteView(NamedTuple):
    code: str
    link: str
    origin: str
    qr: str
    locked: bool


class DoorView(NamedTuple):
    """The GM's controls over who gets in."""

    base: str
    code: str
    locked: bool
    screen_path: str
    screen_link: str
    pairing_link: str
    # Each address, and whether the QR code uses it.
    addresses: tuple[tuple[str, bool], ...]


class SeatRow(NamedTuple):
    person: Person
    online: bool
    # The places that the two arrows move the seat to, where there is room.
    earlier: int | None
    later: int | None


class SeatsView(NamedTuple):
    base: str
    rows: tuple[SeatRow, ...]
    # Those who have left, latest first: a few, and then the others' numbers and names.
    departed: tuple[Person, ...]
    long_gone: tuple[tuple[int, str], ...]


class NextGameView(NamedTuple):
    base: str
    after: int
    games: tuple[tuple[str, str], ...]


class SettingsView(NamedTuple):
    base: str
    me: Person
    is_gm: bool
    table_name: str
    next_game: NextGameView | None
    # Who would take the chair if this seat left it.
    heir: str


class NewcomersView(NamedTuple):
    people: tuple[Person, ...]
    may_vouch: bool


def invite_view(table: TableInfo, page_request: PageRequest) -> InviteView:
    link = links.join_link(table, page_request.origin)
    # The checksum is there only so that a new link is a new picture.
    qr = f"{page_request.base}qr.svg?{zlib.crc32(link.encode())}"
    origin = links.origin_for_phones(table, page_request.origin)
    return InviteView(table.code, link, origin, qr, table.locked)


def next_game_view(snapshot: Snapshot, base: str) -> NextGameView | None:
    if snapshot.game is None or REGISTRY.campaign(snapshot.table.kind):
        return None
    games = [(g.key, g.title) for g in REGISTRY.offered.values() if isinstance(g, RuleSet)]
    return interned(NextGameView(base, snapshot.game.number, tuple(games)))


def _door(table: TableInfo, page_request: PageRequest) -> DoorView:
    origin = links.origin_for_phones(table, page_request.origin)
    screen = reverse("screen", args=[table.screen_key])
    choices = tuple((a, f"//{a}:" in origin) for a in links.address_choices(page_request.origin))
    link, pairing = origin + screen, origin + reverse("pair")
    return DoorView(page_request.base, table.code, table.locked, screen, link, pairing, choices)


def _newcomers(snapshot: Snapshot, viewer: Viewer) -> list[Leaf]:
    table = snapshot.table
    people = tuple(each for each in table.party.ring if each.seat not in table.established)
    if not (people and REGISTRY.campaign(table.kind)):
        return []
    view = NewcomersView(people, not trust.Vouch.why_not(snapshot, viewer))
    return [Leaf("newcomers", "games/table/invite.html:newcomers", view)]


def _seats(table: TableInfo, base: str, online: frozenset[int]) -> SeatsView:
    players = table.party.players
    rows = [
        SeatRow(each, each.seat in online, at - 1 or None, at + 1 if at < len(players) else None)
        for at, each in enumerate(players, 1)
    ]
    gone = table.party.departed[::-1]
    long_gone = tuple((each.seat, each.name) for each in gone[LATELY_LEFT:])
    return SeatsView(base, tuple(rows), gone[:LATELY_LEFT], long_gone)


def panels(
    snapshot: Snapshot, page_request: PageRequest, viewer: Viewer, online: frozenset[int]
) -> tuple[Panel, ...]:
    if viewer.seat is None or viewer.seat != viewer.reader:
        return ()
    table, base = snapshot.table, page_request.base
    invite = [Leaf("invite-card", "games/table/invite.html:card", invite_view(table, page_request))]
    if (claims := claims_view(snapshot, viewer)).banners:
        invite.insert(0, Leaf("claims", "games/table/claims.html:whole_list", claims))
    seats = []
    if viewer.is_gm:
        invite.append(Leaf("door", "games/table/invite.html:door", _door(table, page_request)))
        ring = Leaf("ring", "games/table/seats.html:ring", _seats(table, base, online))
        seats.append(Panel("seats", "Seats", (ring,), "users"))
    invite += _newcomers(snapshot, viewer)
    heir = chair.heir(table) if viewer.is_gm else None
    own = SettingsView(
        base,
        table.party.seated[viewer.seat],
        viewer.is_gm,
        table.name,
        next_game_view(snapshot, base),
        heir.name if heir else "",
    )
    return (
        *seats,
        interned(Panel("invite", "Invite", tuple(invite), "qr-code")),
        Panel(
            "settings", "Settings", (Leaf("own", "games/table/settings.html:own", own),), "settings"
        ),
    )
