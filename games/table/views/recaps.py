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
    game = get_object_or_404(telling.games_played(visit.snapshot.table.id), number=number)
    told = telling.recap(visit.snapshot, game)
    if markdown:
        written = telling.as_markdown(told, telling.picture_blocks(visit.snapshot, game))
        text = HttpResponse(written, content_type="text/markdown; charset=utf-8")
        return downloads.offer(text, f"{told.table} recap", "md")
    if "characters" in request.GET:
        return render(request, "games/table/characters.html", {"recap": told} | page_context(visit))
    context = {"recap": told, "number": number, "earlier": telling.earlier(visit.snapshot, number)}
    context["pictures"] = telling.stills(visit.snapshot, game, visit.page_request.base)
    return render(request, "games/table/recap.html", context | page_context(visit))
