"""Pages that only a guild has."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase

from games.table.views.identity import Visit, at_table


def at_guild(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, **parts: Any) -> HttpResponseBase:
        if visit.snapshot.table.kind != "guild":
            raise Http404
        return view(request, visit, **parts)

    return at_table(checked)
