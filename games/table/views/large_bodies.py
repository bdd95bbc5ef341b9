"""Views that take a file from a seat. `config.server.request_limits` refuses any other."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

from games import limits

V = TypeVar("V", bound=Callable[..., Any])

_LIMITS: dict[Callable[..., Any], int] = {}


def takes_up_to(most: int) -> Callable[[V], V]:
    """Let a view under `t/<slug>/` be sent this many bytes. It goes outside other decorators."""

    def marked(view: V) -> V:
        _LIMITS[view] = most
        return view

    return marked


def limit_at(path: str) -> tuple[int, str]:
    """The most that a seat may send to a path, and the slug of the table that it belongs to."""
    try:
        match = resolve(path)
    except Resolver404:
        return limits.FORM_BYTES, ""
    return _LIMITS.get(match.func, limits.FORM_BYTES), match.kwargs.get("slug", "")
