"""A table as a file: the host's export, and a member's own copy."""

from threading import Lock

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.engine.refusal import Refusal
from games.table.archive import exporting, offloading
from games.table.commit.snapshot import Snapshot
from games.table.views import downloads, errors
from games.table.views.identity import Visit, at_table
from games.table.views.table import page_context

# A long campaign takes a core, and hundreds of megabytes, for some seconds.
_ONE_AT_A_TIME = Lock()
WAIT_SECONDS = 5


def download(snapshot: Snapshot, reader: int | None = None) -> HttpResponseBase:
    if not _ONE_AT_A_TIME.acquire(timeout=WAIT_SECONDS):
        return errors.problem(429, "Another copy is being made", "Try again in a minute.")
    try:
        file = offloading.export(snapshot, reader)
    except Refusal as refusal:
        return errors.problem(503, "The copy could not be made", str(refusal))
    finally:
        _ONE_AT_A_TIME.release()
    whose = "" if reader is None else snapshot.table.party.name(reader)
    response = HttpResponse(file, content_type="application/json")
    if offloading.picture_bytes(snapshot.table.id) > len(file) // 10:
        # Gzip gains little on pictures, and holds the GIL while it copies what it has made.
        response["Content-Encoding"] = "identity"
    return downloads.offer(
        response, f"{snapshot.table.name} {whose} {timezone.now().date()}", "json"
    )


def _reader(visit: Visit) -> int:
    if visit.viewer.reader is None:
        raise PermissionDenied("The shared screen has no seat.")
    return visit.viewer.reader


@require_safe
@at_table
def your_data(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {
        "name": visit.snapshot.table.party.name(_reader(visit)),
        "lacks": exporting.lacks(visit.snapshot),
    }
    return render(request, "games/table/host/your_data.html", context | page_context(visit))


@require_safe
@at_table
def own_copy(request: HttpRequest, visit: Visit) -> HttpResponseBase:
    return download(visit.snapshot, _reader(visit))
