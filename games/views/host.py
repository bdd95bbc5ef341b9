"""The host's page: this server's tables and their files."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from games.actions import custody
from games.archive import importing, lineage
from games.gate import passage
from games.gate.catalogue import CATALOGUE
from games.gate.desk import Action
from games.live.hub import HUB
from games.models import Table
from games.rules.refusal import Refusal
from games.views import copies, errors, identity

TABLES_A_PAGE = 30
_ERRANDS: dict[str, type[Action]] = {
    "archive": custody.Archive,
    "delete": custody.Delete,
    "bring back": custody.BringBack,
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
    listed = Table.objects.filter(deleted__isnull=not put_away).order_by("-pk")
    page = Paginator(listed.prefetch_related("seats"), TABLES_A_PAGE).get_page(
        request.GET.get("page")
    )
    kin = Table.objects.filter(deleted=None, lineage__in=[table.lineage for table in page])
    context = {
        "page": page,
        "offers": CATALOGUE.offered,
        "put_away": put_away,
        "any_put_away": Table.objects.exclude(deleted=None).exists(),
        "purge_dates": _purge_dates(page),
        "copies": Counter(kin.values_list("lineage", flat=True)),
        "problem": problem,
    }
    return render(request, "host/tables.html", context, status=400 if problem else 200)


def _purge_dates(listed: Iterable[Table]) -> dict[int, date]:
    doomed = custody.doomed().filter(pk__in=[table.pk for table in listed])
    return {table.pk: (table.deleted + custody.GRACE).date() for table in doomed if table.deleted}


@require_safe
@host_only
def one_table(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    latest = table.entries.filter(number=table.revision, op=custody.Arrive.op).first()
    context = {
        "table": table,
        "offers": CATALOGUE.offered,
        "arrival": latest,
        "gm": table.seats.get(number=table.chair),
        "copies": [] if table.deleted else lineage.other_copies(table),
        "purge_dates": _purge_dates([table]),
        "grace_days": custody.GRACE.days,
    }
    return render(request, "host/table.html", context)


@require_safe
@host_only
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    return copies.download(HUB.current(get_object_or_404(Table, slug=slug).pk))


@require_POST
@host_only
def import_table(request: HttpRequest) -> HttpResponse:
    upload = request.FILES.get("file")
    if not isinstance(upload, UploadedFile):
        return _tables_page(request, "Choose the file to import first.")
    try:
        snapshot = importing.import_table(upload)
    except Refusal as refusal:
        return _tables_page(request, f"Nothing was imported. {refusal}")
    return redirect("host-table", snapshot.table.slug)


@require_POST
@host_only
def keep(request: HttpRequest, slug: str) -> HttpResponse:
    """Archive a table, delete it or bring it back, and then show it or the one to `show`."""
    errand = _ERRANDS.get(request.POST.get("act", ""))
    if errand is None:
        return errors.problem(400, "Nothing was changed", "Go back, reload the page and try again.")
    passage.errand(get_object_or_404(Table, slug=slug).pk, errand())
    shown = request.POST.get("show", "")
    return redirect("host-table", shown if shown.isascii() and shown.isalnum() else slug)
