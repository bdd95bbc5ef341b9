"""Coming to a table by its code, as a player or as its shared screen, or by a personal link."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.engine.people import Person
from games.engine.refusal import Refusal
from games.models import Claim, Table
from games.table import tunnel
from games.table.actions.claims import Ask, AskForSeat, AskToJoin, AskToShow
from games.table.actions.seats import Join, TakeUpDevice, last_called, must_ask
from games.table.commit import applying, gate, taps
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.live.hub import HUB
from games.table.screens import links
from games.table.views import forms, identity
from games.table.views.home import home_page, refused
from games.table.views.rate_limits import RateLimit, network_of

_NO_INVITATION = (
    "That link leads to no table. Ask for the one in the table’s Invite, under Remote play."
)


def _table_with(request: HttpRequest, typed: str) -> Table:
    if invited := tunnel.code_in(typed):
        table = Table.objects.open().filter(code=invited).first()
        if table is None:
            raise Refusal(_NO_INVITATION)
        return table
    if tunnel.carried(request):
        raise Refusal(_NO_INVITATION)
    code = re.sub(r"[^A-Z0-9]", "", typed.upper())
    table = Table.objects.open().filter(code=code).first()
    # Somebody who has a seat there is not guessing.
    if not (table and identity.seats_held(request).filter(table=table).exists()):
        RateLimit.WRONG_CODES.guess(request, right=table is not None)
    if table is None:
        raise Refusal("No table here has that code. Check it with the GM: it may have changed.")
    return table


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    try:
        return redirect("join", _table_with(request, request.GET.get("code", "")).code)
    except Refusal as refusal:
        return home_page(request, refusal, 404)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = _table_with(request, code)
    except Refusal as refusal:
        return home_page(request, refusal, 404)
    snapshot = HUB.current(table.pk)
    if applying.seat_of(snapshot, request.COOKIES.get(identity.SEAT_COOKIE + table.slug, "")):
        return forms.onward(request, redirect("table", table.slug))
    problem, taken = None, None
    if request.method == "POST":
        try:
            outcome = _take_seat(request, snapshot)
        except Refusal as refusal:
            problem = refusal
        else:
            if not isinstance(outcome, Person):
                return forms.onward(request, outcome)
            taken = outcome
    elif lost := identity.seat_lost(request, table.pk):
        taken = last_called(snapshot.table.party, lost.name)
    context = {
        "table": snapshot.table,
        "game": REGISTRY.offered[table.kind],
        "name": request.POST.get("name", taken.name if taken else "")[:200],
        "nonce": forms.new_nonce(),
        "problem": str(problem or ""),
        "taken": taken,
        "must_ask": must_ask(snapshot),
        "absent": () if taken else _absent(request, snapshot),
    }
    return refused(render(request, "games/table/lobby/join.html", context), problem)


def _absent(request: HttpRequest, snapshot: Snapshot) -> list[Person]:
    """Seats to offer by name, as after a change of address. Only the room is told them."""
    table, origin = snapshot.table, f"{request.scheme}://{request.get_host()}"
    if table.locked or settings.PUBLIC_URL or not links.is_direct(origin):
        return []
    return [each for each in table.party.ring if each.seat not in HUB.online(table.id)]


def _take_seat(request: HttpRequest, snapshot: Snapshot) -> HttpResponse | Person:
    """Seat a newcomer; or, if the name is taken, return whose it is, or ask for it if told to."""
    RateLimit.JOINS.spend(request)
    table = snapshot.table
    once = forms.once(request, table.slug, request.POST.get("name", ""))
    newcomer = taps.checked(Join, {"name": request.POST.get("name", ""), "key": once.key})
    if once.key in table.keys.values():
        return identity.sit_down(request, table.slug, once.key)
    if Claim.objects.filter(key=once.key).exists():
        return redirect("claim", once.key)
    person, source = last_called(table.party, newcomer.name), _source(request)
    if person is None and not must_ask(snapshot):
        gate.submit_as_system(table.id, newcomer, once.tap_id)
        return identity.sit_down(request, table.slug, once.key)
    if person is None:
        asking: Ask = AskToJoin(name=newcomer.name, key=once.key, source=source)
    elif "claim" in request.POST:
        asking = AskForSeat(seat=person.seat, key=once.key, source=source)
    else:
        return person
    gate.submit_as_system(table.id, asking, once.tap_id)
    return redirect("claim", once.key)


def _source(request: HttpRequest) -> str:
    return identity.derived_key("source", network_of(request.META["REMOTE_ADDR"]))


@require_http_methods(["GET", "HEAD", "POST"])
def pair(request: HttpRequest) -> HttpResponse:
    """A TV's own browser asks to be the shared screen. A remote can type six letters."""
    typed, problem = request.POST.get("code", ""), None
    if request.method == "POST":
        try:
            table = _table_with(request, typed)
            RateLimit.JOINS.spend(request)
            once = forms.once(request, table.slug)
            gate.submit_as_system(
                table.pk, AskToShow(key=once.key, source=_source(request)), once.tap_id
            )
        except Refusal as refusal:
            problem = refusal
        else:
            return forms.onward(request, redirect("claim", once.key))
    context = {
        "code": typed[:16],
        "paired": [
            (table, links.screen_path(table))
            for table in identity.screens_held(request).order_by("-pk")
        ],
        "nonce": forms.new_nonce(),
        "problem": str(problem or ""),
    }
    return refused(render(request, "games/table/lobby/pair.html", context), problem)


@require_safe
def seat_link(request: HttpRequest, key: str) -> HttpResponse:
    seat = get_object_or_404(identity.live_seats(), key=key)
    if not seat.has_device:
        gate.submit_as_system(seat.table_id, TakeUpDevice(seat=seat.number))
    return identity.sit_down(request, seat.table.slug, seat.key)
