"""Pages that poll, because their device has no right to the table's socket yet."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.engine.refusal import Refusal
from games.models import Claim, Table
from games.table.actions import claims
from games.table.commit import gate
from games.table.commit.registry import REGISTRY
from games.table.screens import links
from games.table.views import forms, identity


@require_safe
def claim(request: HttpRequest, key: str) -> HttpResponse:
    found = Claim.objects.filter(key=key, table__status=Table.Status.OPEN).select_related("table")
    asked = found.first()
    if asked and claims.run_out(found).exists():
        # A table that is too full to store anything keeps the banner, but lets nobody in by it.
        with suppress(Refusal):
            gate.submit_as_system(asked.table_id, claims.Lapse())
        asked.allowed = False
    if asked and asked.allowed and (onward := _go_in(request, asked)):
        return forms.onward(request, onward)
    if asked is None or asked.allowed is not None:
        was_screen = asked is not None and asked.seat is None and not asked.name
        return render(
            request, "games/table/lobby/claim.html", {"asked": None, "was_screen": was_screen}
        )
    context = {
        "asked": asked,
        "seat": asked.table.seats.filter(number=asked.seat or 0).first(),
        "has_members": REGISTRY.campaign(asked.table.kind) is not None,
    }
    return render(request, "games/table/lobby/claim.html", context)


def _go_in(request: HttpRequest, asked: Claim) -> HttpResponse | None:
    table = asked.table
    if asked.seat is None:
        response = redirect(links.screen_path(table))
        identity.remember(request, response, identity.SCREEN_COOKIE + table.slug, table.screen_key)
        return response
    seat = identity.live_seats().filter(table=table, number=asked.seat).first()
    return identity.sit_down(request, table.slug, seat.key) if seat else None


@require_safe
def table_back(request: HttpRequest, **parts: Any) -> HttpResponse:
    """Tell the screen of a table that was put away to load again, once that has changed."""
    try:
        snapshot, _ = identity.locate(request, **parts)
    except Http404:
        return HttpResponseClientRefresh()
    return HttpResponseClientRefresh() if snapshot.table.is_open else HttpResponse(status=204)
