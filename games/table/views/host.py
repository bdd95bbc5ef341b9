"""The host's page: this server's tables and their files."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from functools import wraps
from threading import Lock
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db import DatabaseError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.engine.refusal import Refusal
from games.engine.text import file_size
from games.models import Table
from games.table.actions import demos, lifecycle
from games.table.archive import backup_folder, importing, lineage, offloading
from games.table.commit import damage, disk, gate
from games.table.commit.action import Action
from games.table.commit.registry import REGISTRY
from games.table.live.hub import HUB
from games.table.views import copies, errors, forms, identity
from games.table.views.host_chairs import chairs

TABLES_A_PAGE = 30
BACKUPS_IN_VIEW = 3
# The share of its limit at which a table is pointed out.
NEARLY_FULL = 0.8
# A second click on Import waits here, and then finds the first one's table.
_ONE_IMPORT = Lock()
_COMMANDS: dict[str, type[Action]] = {
    "archive": lifecycle.Archive,
    "delete": lifecycle.Delete,
    "bring back": lifecycle.BringBack,
}


def host_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def authorised(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not identity.is_host(request):
            raise PermissionDenied("Open the host link that Tableside printed when it started.")
        return view(request, **parts)

    return authorised


@require_safe
def host_link(request: HttpRequest, key: str) -> HttpResponse:
    if not constant_time_compare(key, identity.host_key()):
        raise Http404
    response = redirect("home" if "home" in request.GET else "host")
    identity.remember(request, response, identity.HOST_COOKIE, key)
    return response


@require_safe
@host_only
def tables(request: HttpRequest) -> HttpResponse:
    return _tables_page(request)


def _tables_page(request: HttpRequest, problem: str = "") -> HttpResponse:
    put_away = "away" in request.GET
    try:
        listing = _listing(request, put_away)
    except DatabaseError as error:
        # This page has to open all the same: it is the one that says how to recover.
        if not (damage.noticed(error) or damage.described()):
            raise
        listing = {"page": None, "any_put_away": False, "any_demos": False}
    backups = backup_folder.newest_first()
    context = {
        "offers": REGISTRY.offered,
        "put_away": put_away,
        "of_demos": "demos" in request.GET and not put_away,
        "problem": problem,
        "nonce": forms.new_nonce(),
        "nearly_full": NEARLY_FULL * limits.TABLE_BYTES,
        "trouble": damage.described() or ("" if disk.has_room() else disk.NEARLY_FULL),
        "backs_up": connection.vendor == "sqlite",
        "backup_folder": backup_folder.folder(),
        "backups": backups[:BACKUPS_IN_VIEW],
        "older_backups": backups[BACKUPS_IN_VIEW:],
        "file_size": file_size,
        "made": request.GET.get("made"),
    }
    return render(
        request, "games/table/host/tables.html", context | listing, status=400 if problem else 200
    )


def _listing(request: HttpRequest, put_away: bool) -> dict[str, Any]:
    closed = Table.objects.whole().exclude(status=Table.Status.OPEN)
    # A demo that was cleared away is not worth a place in the list.
    closed = closed.exclude(demos.IS_DEMO, status=Table.Status.DELETED)
    samples = Table.objects.open().filter(demos.IS_DEMO)
    in_play = samples if "demos" in request.GET else Table.objects.open().exclude(demos.IS_DEMO)
    listed = (closed if put_away else in_play).order_by("-pk")
    page = Paginator(listed, TABLES_A_PAGE).get_page(request.GET.get("page"))
    kin = Table.objects.open().filter(lineage__in=[table.lineage for table in page])
    return {
        "page": page,
        "any_put_away": closed.exists(),
        "any_demos": samples.exists(),
        "purge_dates": _purge_dates(page),
        "copies": Counter(kin.values_list("lineage", flat=True)),
        "sizes": _sizes(page),
        "chairs": chairs(request, page),
    }


def _sizes(listed: Iterable[Table]) -> dict[int, str]:
    return {t.pk: f"{file_size(t.size)} of {file_size(limits.TABLE_BYTES)}" for t in listed}


def _purge_dates(listed: Iterable[Table]) -> dict[int, date]:
    return {
        table.pk: (table.status_since + lifecycle.GRACE).date()
        for table in listed
        if table.status == Table.Status.DELETED and table.status_since
    }


@require_safe
@host_only
def one_table(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.whole(), slug=slug)
    latest = table.entries.filter(number=table.revision, op=lifecycle.Arrive.op).first()
    context = {
        "table": table,
        "offers": REGISTRY.offered,
        "arrival": latest,
        "gm": table.seats.get(number=table.chair),
        "copies": lineage.other_copies(table) if table.is_open else [],
        "purge_dates": _purge_dates([table]),
        "sizes": _sizes([table]),
        "chairs": chairs(request, [table]),
        "most": limits.TABLE_BYTES,
        "nearly_full": NEARLY_FULL * limits.TABLE_BYTES,
        "grace_days": lifecycle.GRACE.days,
    }
    return render(request, "games/table/host/table.html", context)


@require_safe
@host_only
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    return copies.download(HUB.current(get_object_or_404(Table.objects.whole(), slug=slug).pk))


def uploaded(request: HttpRequest) -> UploadedFile:
    upload = request.FILES.get("file")
    if not isinstance(upload, UploadedFile):
        raise Refusal("Choose the file to import first.")
    return upload


def imported(request: HttpRequest, purpose: str) -> Table:
    """The table that a form's file makes, once however often it is sent. Raises `Refusal`."""
    # The same form with another file, after the Back button, is another import.
    upload, digest = uploaded(request), hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    tap_id = forms.once(request, purpose, digest.hexdigest()).tap_id
    with _ONE_IMPORT:
        table_id = importing.imported_by(tap_id) or offloading.import_table(
            upload, upload.size or 0, tap_id
        )
    return Table.objects.get(pk=table_id)


@require_POST
@host_only
def import_table(request: HttpRequest) -> HttpResponse:
    try:
        return redirect("host-table", imported(request, "import").slug)
    except Refusal as refusal:
        return _tables_page(request, f"Nothing was imported. {refusal}")


@require_POST
@host_only
def keep(request: HttpRequest, slug: str) -> HttpResponse:
    """Archive a table, delete it or bring it back, and then show it or the one to `show`."""
    command = _COMMANDS.get(request.POST.get("act", ""))
    if command is None:
        return errors.problem(400, "Nothing was changed", "Go back, reload the page and try again.")
    try:
        gate.submit_as_system(get_object_or_404(Table.objects.whole(), slug=slug).pk, command())
    except Refusal as refusal:
        return errors.problem(409, "Nothing was changed", str(refusal))
    shown = request.POST.get("show", "")
    return redirect("host-table", shown if shown.isascii() and shown.isalnum() else slug)
