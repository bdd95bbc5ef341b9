"""The host's way back to any table's chair."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from games.actions.chair import RecoverChair
from games.gate import passage, taps
from games.models import Table
from games.rules.refusal import Refusal
from games.views import errors
from games.views.host import host_only


@require_POST
@host_only
def recover_chair(request: HttpRequest, slug: str) -> HttpResponse:
    """Give the chair to a seat and, if asked, put this browser in that seat."""
    table = get_object_or_404(Table, slug=slug, deleted=None)
    try:
        action = taps.checked(RecoverChair, {"seat": request.POST.get("seat")})
        snapshot = passage.errand(table.pk, action)
    except Refusal as refusal:
        return errors.problem(400, "The chair has not moved", str(refusal))
    if "sit" in request.POST:
        return redirect("seat-link", snapshot.table.keys[action.seat])
    return redirect("host")
