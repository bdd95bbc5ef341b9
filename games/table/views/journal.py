"""The whole journal, a page at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Entry
from games.table.commit import loading
from games.table.screens.journal import entry_view
from games.table.views.identity import Visit, at_table
from games.table.views.table import page_context

JOURNAL_PAGE = 50


@require_safe
@at_table
def journal(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.snapshot.table
    entries = Entry.objects.filter(table=table.id).seen_by(visit.viewer.reader)
    before = request.GET.get("before", "")
    if before.isdecimal() and len(before) < 10:
        entries = entries.filter(number__lt=int(before))
    lines = list(loading.lines(entries.order_by("-number")[: JOURNAL_PAGE + 1]))
    context = {
        "entries": [entry_view(line, table.party) for line in lines[:JOURNAL_PAGE]],
        "older": lines[-2].number if len(lines) > JOURNAL_PAGE else None,
    }
    return render(request, "games/table/whole_journal.html", context | page_context(visit))
