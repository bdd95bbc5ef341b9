"""The decorator for views that only a guild's table has."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase

from games.table.views.identity import Visit, at_table
from guild import KEY


def at_guild(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, **parts: Any) -> HttpResponseBase:
        if visit.snapshot.table.kind != KEY:
            raise Http404
        return view(request, visit, **parts)

    return at_table(checked)
