"""The host's way back to any table: to their own seat, to its chair, or openly to another's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.actions.chair import HostSits, RecoverChair
from games.gate import passage, taps
from games.models import Table
from games.rules.refusal import Refusal
from games.views import errors, forms, identity
from games.views.host import host_only


@require_POST
@host_only
def recover_chair(request: HttpRequest, slug: str) -> HttpResponse:
    """Give the chair to a seat or, with `sit`, to this browser's own, and open that."""
    table = get_object_or_404(Table, slug=slug, deleted=None)
    own = identity.seats_held(request).filter(table=table).first()
    sitting = "sit" in request.POST
    if sitting and own is None:
        return redirect("host-seat", slug)
    seat = own.number if own and sitting else request.POST.get("seat")
    try:
        passage.errand(table.pk, taps.checked(RecoverChair, {"seat": seat}))
    except Refusal as refusal:
        return errors.problem(400, "The chair has not moved", str(refusal))
    return redirect("table", slug) if sitting else redirect("host")


@require_http_methods(["GET", "HEAD", "POST"])
@host_only
def sit(request: HttpRequest, slug: str) -> HttpResponse:
    """Ask which seat to put this browser in, and tell the table when it is done."""
    table = get_object_or_404(Table, slug=slug, deleted=None)
    if request.method != "POST":
        context = {
            "table": table,
            "seats": table.seats.filter(removed=False).order_by("number"),
            "own": identity.seats_held(request).filter(table=table).first(),
            "nonce": forms.new_nonce(),
        }
        return render(request, "lobby/host_seat.html", context)
    try:
        asked = {"seat": request.POST.get("seat"), "as_gm": "as_gm" in request.POST}
        action = taps.checked(HostSits, asked)
        # The tap's id covers the seat, or a form sent again for another would go untold.
        snapshot = passage.errand(table.pk, action, forms.once(request, repr(action)).tap_id)
        person = snapshot.table.party.person(action.seat)
    except Refusal as refusal:
        return errors.problem(400, "You have not sat down", str(refusal))
    return identity.sit_down(request, slug, snapshot.table.keys[person.seat])
