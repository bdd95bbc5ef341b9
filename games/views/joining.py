"""Taking a seat: by code, by asking for an old one, or by personal link."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.actions.claims import CLAIM_LIFE, AskForSeat
from games.actions.seats import Join, TakeUpDevice, namesake
from games.gate import applying, passage, taps
from games.gate.catalogue import CATALOGUE
from games.gate.snapshot import Snapshot
from games.live.hub import HUB
from games.models import Claim, Table
from games.rules.people import Person
from games.rules.refusal import Refusal
from games.views import forms, identity
from games.views.allowances import Allowance
from games.views.home import home_page, refused


def _table_with(request: HttpRequest, typed: str) -> Table:
    code = re.sub(r"[^A-Z0-9]", "", typed.upper())
    table = Table.objects.filter(code=code, deleted=None).first()
    # Somebody who has a seat there is not guessing.
    if not (table and identity.seats_held(request).filter(table=table).exists()):
        Allowance.WRONG_CODES.guess(request, right=table is not None)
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
    context = {
        "table": snapshot.table,
        "game": CATALOGUE.offered[table.kind],
        "name": request.POST.get("name", "")[:200],
        "nonce": forms.new_nonce(),
        "problem": str(problem or ""),
        "taken": taken,
    }
    return refused(render(request, "lobby/join.html", context), problem)


def _take_seat(request: HttpRequest, snapshot: Snapshot) -> HttpResponse | Person:
    """Seat a newcomer; or, if the name is taken, return whose it is, or ask for it if told to."""
    Allowance.JOINS.spend(request)
    table = snapshot.table
    once = forms.once(request, table.slug, request.POST.get("name", ""))
    newcomer = taps.checked(Join, {"name": request.POST.get("name", ""), "key": once.key})
    person = namesake(table.party, newcomer.name)
    if person is None or table.keys[person.seat] == once.key:
        passage.errand(table.id, newcomer, once.tap_id)
        return identity.sit_down(request, table.slug, once.key)
    if "claim" not in request.POST:
        return person
    passage.errand(table.id, AskForSeat(seat=person.seat, key=once.key), once.tap_id)
    return redirect("claim", once.key)


@require_safe
def claim(request: HttpRequest, key: str) -> HttpResponse:
    fresh = Claim.objects.filter(created__gte=timezone.now() - CLAIM_LIFE, table__deleted=None)
    asked = fresh.filter(key=key).first()
    seat = asked and identity.live_seats().filter(table=asked.table, number=asked.seat).first()
    if asked and seat and asked.allowed:
        return forms.onward(request, identity.sit_down(request, seat.table.slug, seat.key))
    waiting = asked is not None and asked.allowed is None
    return render(request, "lobby/claim.html", {"seat": seat, "waiting": waiting})


@require_safe
def seat_link(request: HttpRequest, key: str) -> HttpResponse:
    seat = get_object_or_404(identity.live_seats(), key=key)
    if not seat.has_device:
        passage.errand(seat.table_id, TakeUpDevice(seat=seat.number))
    return identity.sit_down(request, seat.table.slug, seat.key)
