"""Start a game, go back to a table, or enter a join code."""

import secrets
from typing import Annotated, NamedTuple

from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalName
from games.models import Seat
from games.table import addresses, tunnel
from games.table.actions import creation, demos
from games.table.commit import table_info, taps
from games.table.commit.registry import REGISTRY
from games.table.views import forms, identity, keepsake_cookie
from games.table.views.rate_limits import RateLimit, TooOften

# Followed by a demo's name, it holds the slug of this browser's own.
DEMO_COOKIE = "demo-"

_MOODS = ("Gilded", "Sleeping", "Laughing", "Crooked", "Wandering", "Lucky", "Velvet", "Copper")
_SIGNS = ("Griffin", "Lantern", "Kettle", "Badger", "Anchor", "Raven", "Goblet", "Wyvern")


class NewTable(BaseModel):
    kind: Annotated[Name, Field(title="The game")]
    name: Annotated[OptionalName, Field(title="Your name")] = ""
    table: Annotated[OptionalName, Field(title="The table's name")] = ""


class DemoOffer(NamedTuple):
    name: str
    title: str
    # This browser's own, if it has one.
    seat: Seat | None


def demos_held(request: HttpRequest) -> dict[str, Seat]:
    """This browser's seat at each demo that it made, by the demo's name."""
    names = {request.COOKIES.get(DEMO_COOKIE + name): name for name in demos.MAKERS}
    if names.keys() == {None}:
        return {}
    seats = identity.seats_held(request).filter(table__slug__startswith=demos.PREFIX)
    return {names[seat.table.slug]: seat for seat in seats if seat.table.slug in names}


def _demo_offer(name: str, seat: Seat | None) -> DemoOffer:
    title = (REGISTRY.offered.get(name) or REGISTRY.rule_sets[name]).title
    return DemoOffer(name, title[0].upper() + title[1:], seat)


def needs_passphrase(request: HttpRequest) -> bool:
    return bool(settings.PASSPHRASE) and not identity.is_host(request)


def _founding_error(request: HttpRequest) -> str | None:
    """Beside a tunnel, a request from this machine may be anybody's, if its headers were lost."""
    local = addresses.is_loopback(request.META["REMOTE_ADDR"].removeprefix("::ffff:"))
    if settings.TUNNEL_URL and (local or tunnel.carried(request)) and not identity.is_host(request):
        return "To start a table on this computer, first open the host link that Tableside printed."
    return None


def refused(page: HttpResponse, refusal: Refusal | None, status: int = 400) -> HttpResponse:
    """Give a page the status of the refusal that it shows, if it shows one."""
    if isinstance(refusal, TooOften):
        page.status_code, page["Retry-After"] = 429, refusal.seconds
    elif refusal:
        page.status_code = status
    return page


def home_page(
    request: HttpRequest, refusal: Refusal | None = None, status: int = 400
) -> HttpResponse:
    held = demos_held(request)
    seats = identity.seats_held(request).exclude(pk__in=[seat.pk for seat in held.values()])
    context = {
        "offers": REGISTRY.offered,
        "seats": seats.order_by("-table__created"),
        "demos": [_demo_offer(name, held.get(name)) for name in demos.MAKERS],
        "outside": tunnel.carried(request),
        "founding_error": _founding_error(request),
        "is_host": identity.is_host(request),
        "nonce": forms.new_nonce(),
        "needs_passphrase": needs_passphrase(request),
        "problem": str(refusal or ""),
        "typed": request.POST.dict() | request.GET.dict(),
    }
    return refused(render(request, "games/table/lobby/home.html", context), refusal, status)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return home_page(request)


@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    try:
        form = taps.checked(NewTable, request.POST.dict())
        if form.kind not in REGISTRY.offered:
            raise Refusal("Choose one of the games on this page.")
        admit_founder(request)
    except Refusal as refusal:
        return home_page(request, refusal)
    key = forms.once(request, form.kind).key
    name = form.table or f"The {secrets.choice(_MOODS)} {secrets.choice(_SIGNS)}"
    unnamed = creation.NAMELESS_FOUNDER if REGISTRY.campaign(form.kind) else creation.UNNAMED_GM
    founder = form.name or unnamed
    try:
        table = creation.found(form.kind, name, founder, key).table
    except IntegrityError:
        # The same form, sent twice.
        table = table_info.load(Seat.objects.get(key=key).table_id)
    response = identity.sit_down(request, table.slug, key)
    if not REGISTRY.campaign(table.kind):
        owner = keepsake_cookie.bring_to_new_table(request, table.id, creation.FOUNDER)
        keepsake_cookie.remember(request, response, owner)
    return response


def admit_founder(request: HttpRequest) -> None:
    """Refuse unless this request may make a table."""
    if error := _founding_error(request):
        raise Refusal(error)
    _check_passphrase(request)
    RateLimit.NEW_TABLES.spend(request)


def _check_passphrase(request: HttpRequest) -> None:
    if not needs_passphrase(request):
        return
    given = request.POST.get("passphrase", "").strip()
    right = constant_time_compare(given, settings.PASSPHRASE)
    RateLimit.WRONG_PASSPHRASES.guess(request, right=right)
    if not right:
        raise Refusal("That is not the passphrase. Ask whoever runs this server for it.")
