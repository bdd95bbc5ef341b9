"""The Invite panel, and the card with the QR code."""

import sys
import zlib
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import reverse

from games.engine.memo import memoised
from games.engine.people import Person, Viewer
from games.engine.regions import Leaf
from games.engine.view_context import ViewContext
from games.table import addresses, tunnel
from games.table.actions.settings import Lock
from games.table.actions.trust import Vouch
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import TableInfo
from games.table.laptop import LAPTOP
from games.table.screens import links
from games.table.screens.claims import claims_view
from games.table.screens.page_request import PageRequest


class InviteView(NamedTuple):
    # Empty behind the tunnel, where only links work.
    code: str
    link: str
    # Empty if phones have no way to reach this server.
    origin: str
    qr: str
    locked: bool


class ReachView(NamedTuple):
    """For the GM: whether phones are getting through to the QR code's address."""

    # Why they cannot, if that is certain.
    why_not: str
    # How many other devices have.
    devices: int
    moved: bool
    system: str
    port: int
    other_addresses: bool


class RemoteView(NamedTuple):
    link: str
    base: str
    # Whether this screen is on the Wi-Fi, and so has no seat at the public address yet.
    in_room: bool


class AddressRow(NamedTuple):
    address: str
    in_qr_code: bool


class AccessView(NamedTuple):
    """The GM's controls over who gets in."""

    base: str
    code: str
    locked: bool
    screen_path: str
    screen_link: str
    pairing_link: str
    addresses: tuple[AddressRow, ...]


class NewcomersView(NamedTuple):
    people: tuple[Person, ...]
    may_vouch: bool


def invite_view(table: TableInfo, page_request: PageRequest) -> InviteView:
    origin = links.origin_for_phones(table, page_request.origin)
    return _invite_view(table, page_request.base, origin)


@memoised
def _invite_view(table: TableInfo, base: str, origin: str) -> InviteView:
    link = links.join_link_at(origin, table.code)
    # The checksum is there only so that a new link is a new picture.
    qr = f"{base}qr.svg?{zlib.crc32(link.encode())}"
    code = "" if tunnel.is_origin(origin) else table.code
    return InviteView(code, link, origin, qr, table.locked)


def invite_card(name: str, table: TableInfo, page_request: PageRequest) -> Leaf:
    return Leaf(name, "games/table/invite.html:card", invite_view(table, page_request))


def reach(name: str, table: TableInfo, page_request: PageRequest) -> tuple[Leaf, ...]:
    """Nothing for a browser that came by a name or a proxy, except a warning about sleep."""
    leaves = (
        (Leaf(f"{name}-sleep", "games/table/reach.html:may_sleep"),) if LAPTOP.may_sleep else ()
    )
    origin = urlsplit(links.origin_for_phones(table, page_request.origin))
    if origin.netloc and not (LAPTOP.watched and links.is_direct(page_request.origin)):
        return leaves
    view = ReachView(
        why_not="" if origin.netloc else addresses.why_unreachable(),
        devices=LAPTOP.devices_at(origin.netloc.rpartition(":")[0]),
        moved=LAPTOP.has_moved(),
        system=sys.platform,
        port=origin.port or 80,
        other_addresses=len(addresses.reachable()) > 1,
    )
    return (Leaf(name, "games/table/reach.html:reach", view), *leaves)


def should_invite_back(page_request: PageRequest, viewer: Viewer) -> bool:
    """Whether to tell this screen, the laptop's own, that the phones have been cut off."""
    return (
        LAPTOP.has_moved()
        and viewer.seat is not None
        and viewer.seat == viewer.reader
        and links.is_on_laptop(page_request.origin)
    )


def panel(snapshot: Snapshot, page_request: PageRequest, context: ViewContext) -> tuple[Leaf, ...]:
    table, viewer = snapshot.table, context.viewer
    leaves = [invite_card("invite-card", table, page_request)]
    # In a guild, the laptop's owner is often not the GM.
    if viewer.is_gm or links.is_on_laptop(page_request.origin):
        leaves += reach("invite-reach", table, page_request)
    if link := tunnel.join_link(table.code):
        remote = RemoteView(link, context.base, not tunnel.is_origin(page_request.origin))
        leaves.append(Leaf("remote", "games/table/remote.html:invite", remote))
    if (claims := claims_view(snapshot, viewer)).banners:
        leaves.insert(0, Leaf("claims", "games/table/claims.html:whole_list", claims))
    if not Lock.why_not(snapshot, viewer):
        origin = links.origin_for_phones(table, page_request.origin)
        choices = links.address_choices(page_request.origin)
        access = _access_view(table, context.base, origin, choices)
        leaves.append(Leaf("access", "games/table/invite.html:access", access))
    people = tuple(each for each in table.party.ring if each.seat not in table.established)
    if people and REGISTRY.campaign(table.kind):
        view = NewcomersView(people, not Vouch.why_not(snapshot, viewer))
        leaves.append(Leaf("newcomers", "games/table/invite.html:newcomers", view))
    return tuple(leaves)


@memoised
def _access_view(table: TableInfo, base: str, origin: str, choices: tuple[str, ...]) -> AccessView:
    screen = links.screen_path(table)
    return AccessView(
        base=base,
        code=table.code,
        locked=table.locked,
        screen_path=screen,
        screen_link=origin and origin + screen,
        pairing_link=origin + reverse("pair") if origin and not tunnel.is_origin(origin) else "",
        addresses=tuple(AddressRow(each, f"//{each}:" in origin) for each in choices),
    )
