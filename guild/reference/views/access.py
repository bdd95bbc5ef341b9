"""What the reference's views share. They are for seats: the shared screen has no use for them."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from games.engine.commands import Who
from games.table.views.identity import Visit
from games.table.views.table import page_context
from guild.campaign.views.access import at_guild


def at_a_seat(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, **parts: str) -> HttpResponseBase:
        if not Who.ANYONE.admits(visit.viewer):
            raise PermissionDenied(Who.ANYONE.value)
        return view(request, visit, **parts)

    return at_guild(checked)


def plain_context(visit: Visit) -> dict[str, str]:
    """What `guild/reference/plain.html` needs."""
    snapshot, _, viewer = visit
    return page_context(visit) | {"owner": f"{snapshot.table.slug}/{viewer.reader}/{viewer.seat}"}
