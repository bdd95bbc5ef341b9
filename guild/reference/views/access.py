"""The decorator for the reference's views, which the shared screen has no use for."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from games.engine.commands import Who
from games.table.views.identity import Visit
from guild.campaign.views.access import at_guild


def at_a_seat(
    view: Callable[[HttpRequest, Visit], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: HttpRequest, visit: Visit) -> HttpResponseBase:
        if not Who.ANYONE.admits(visit.viewer):
            raise PermissionDenied(Who.ANYONE.value)
        return view(request, visit)

    return at_guild(checked)
