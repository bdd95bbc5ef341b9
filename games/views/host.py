"""The host's page: this server's tables, and the way back to any GM's chair."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from games.actions.chair import RecoverChair
from games.gate import passage, taps
from games.gate.catalogue import CATALOGUE
from games.models import Table
from games.rules.refusal import Refusal
from games.views import errors, identity

TABLES_A_PAGE = 30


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
    listed = Table.objects.filter(deleted=None).order_by("-pk").prefetch_related("seats")
    page = Paginator(listed, TABLES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "host/tables.html", {"page": page, "offers": CATALOGUE.offered})


@require_POST
@host_only
def recover_chair(request: HttpRequest, slug: str) -> HttpResponse:
    """Give the chair to a seat and, if asked, put this browser in that seat."""
    table = get_object_or_404(Table, slug=slug, deleted=None)
    try:
        action = taps.checked(RecoverChair, {"seat": request.POST.get("seat")})
        snapshot = passage.errand(table.pk, action)
    except Refusal as refusal:
        return errors.problem(400, "The chair has not moved", str(refusal))
    if "sit" in request.POST:
        return redirect("seat-link", snapshot.table.keys[action.seat])
    return redirect("host")
