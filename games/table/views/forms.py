"""Idempotent forms: each carries a nonce, so it happens once however often it is sent."""

import secrets
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from games.table.views.identity import derived_key


class Once(NamedTuple):
    tap_id: str
    # A secret derived from the nonce, so that a repeat of the form gets the same seat.
    key: str


def new_nonce() -> str:
    return secrets.token_hex(16)


def once(request: HttpRequest, *scope: str) -> Once:
    nonce = request.POST.get("nonce", "")
    seed = repr((nonce if len(nonce) >= 32 else new_nonce(), scope))
    return Once(derived_key("tap", seed), derived_key("seat", seed))


def onward(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A redirect that htmx follows as a page load, where it would otherwise swap the page in."""
    if not getattr(request, "htmx", False):
        return response
    followed = HttpResponseClientRedirect(response["Location"])
    followed.cookies = response.cookies
    return followed
