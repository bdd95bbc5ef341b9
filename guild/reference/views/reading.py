"""The reference: its page, its search and its entries. None of them takes a table's lock."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.table.views.identity import Visit
from guild.fifth_edition import library
from guild.reference.screens.entries import view_of
from guild.reference.views.access import at_a_seat


@require_safe
@at_a_seat
def entry(request: HttpRequest, visit: Visit) -> HttpResponse:
    homebrew = library.homebrew_in(visit.snapshot.keepsakes)
    view = view_of(request.GET.get("key", ""), homebrew)
    context = {"view": view, "base": visit.page_request.base}
    return render(request, "guild/reference/looked_up.html", context)
