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
    rows = Entry.objects.filter(table=table.id).seen_by(visit.viewer.reader)
    before = request.GET.get("before", "")
    if before.isdecimal() and len(before) < 10:
        rows = rows.filter(number__lt=int(before))
    entries = list(loading.journal_entries(rows.order_by("-number")[: JOURNAL_PAGE + 1]))
    context = {
        "entries": [entry_view(entry, table.party) for entry in entries[:JOURNAL_PAGE]],
        "older": entries[-2].number if len(entries) > JOURNAL_PAGE else None,
    }
    return render(request, "games/table/whole_journal.html", context | page_context(visit))
