"""Look around a demo. A browser has one of each at most, however often it asks."""

from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.engine.refusal import Refusal
from games.models import Seat
from games.table.actions import demos, lifecycle
from games.table.commit import gate
from games.table.views import forms, home, identity

# The second half of a double tap waits here, and then finds the first one's table.
_ONE_AT_A_TIME = Lock()


@require_POST
def open_demo(request: HttpRequest) -> HttpResponse:
    """`demo` opens this browser's own, or makes it. `afresh` replaces it."""
    afresh = "afresh" in request.POST
    name = request.POST.get("afresh" if afresh else "demo", "")
    held = home.demos_held(request).get(name)
    if held and not afresh:
        return identity.sit_down(request, held.table.slug, held.key)
    key = forms.once(request, "demo", name).key
    try:
        if name not in demos.MAKERS:
            raise Refusal("Choose one of the demos on this page.")
        home.admit_founder(request)
        with _ONE_AT_A_TIME:
            seat = _made_with(key) or demos.make(name, key)
    except Refusal as refusal:
        return home.home_page(request, refusal)
    if held and held != seat and held.number == held.table.chair:
        gate.submit_as_system(held.table_id, lifecycle.Delete())
    response = identity.sit_down(request, seat.table.slug, seat.key)
    identity.remember(request, response, home.DEMO_COOKIE + name, seat.table.slug)
    return response


def _made_with(key: str) -> Seat | None:
    seat = Seat.objects.filter(key=key).first()
    if seat and (seat.removed or not seat.table.is_open):
        raise Refusal("That demo has been cleared away. Choose it again for a new one.")
    return seat
