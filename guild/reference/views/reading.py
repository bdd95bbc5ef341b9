"""The reference: its page, its search and its entries. None of them takes a table's lock."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.table.views.identity import Visit
from guild.campaign.selectors.state import guild_of
from guild.fifth_edition import library
from guild.reference.rules.homebrew import KINDS
from guild.reference.screens import search
from guild.reference.screens.entries import view_of
from guild.reference.views.access import at_a_seat, plain_context


@require_safe
@at_a_seat
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    """For htmx, only the search, which asks for its own hits: so it opens at once, even cold."""
    view = search.search_view(
        search.query_in(request.GET.dict()), guild_of(visit.snapshot).rookie_tables
    )
    template = "search" if getattr(request, "htmx", False) else "page"
    context = {"v": view, "kinds": KINDS, **plain_context(visit)}
    return render(request, f"guild/reference/{template}.html", context)


@require_safe
@at_a_seat
def hits(
    request: HttpRequest, visit: Visit, kind: str = "", template: str = "guild/reference/hits.html"
) -> HttpResponse:
    """Another URL may fix the `kind`, and name its own `template`, which is given `found`."""
    query = search.query_in(request.GET.dict() | ({"kind": kind} if kind else {}))
    homebrew = library.homebrew_in(visit.snapshot.keepsakes)
    found = search.found(query, homebrew, whole="whole" in request.GET)
    return render(request, template, {"found": found, "base": visit.page_request.base})


@require_safe
@at_a_seat
def entry(request: HttpRequest, visit: Visit) -> HttpResponse:
    key = request.GET.get("key", "")
    context = {
        "view": view_of(key, library.homebrew_in(visit.snapshot.keepsakes)),
        "may_copy": library.kind_of(key) in KINDS,
        "base": visit.page_request.base,
    }
    return render(request, "guild/reference/looked_up.html", context)
