"""Recaps of a table's games, to read, print or download."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.table.screens import recap as telling
from games.table.views import downloads
from games.table.views.identity import Visit, at_table
from games.table.views.table import page_context


@require_safe
@at_table
def recap(request: HttpRequest, visit: Visit, number: int, markdown: bool) -> HttpResponseBase:
    games = telling.games_played(visit.snapshot.table.id)
    told = telling.recap(visit.snapshot, get_object_or_404(games, number=number))
    if markdown:
        text = HttpResponse(telling.as_markdown(told), content_type="text/markdown; charset=utf-8")
        return downloads.offer(text, f"{told.table} recap", "md")
    if "characters" in request.GET:
        return render(request, "games/table/characters.html", {"recap": told} | page_context(visit))
    context = {"recap": told, "number": number, "earlier": telling.earlier(visit.snapshot, number)}
    return render(request, "games/table/recap.html", context | page_context(visit))
