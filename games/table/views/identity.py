"""Who is asking: a seat by its cookie, the shared screen by its link, the host by theirs."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare, salted_hmac

from games.engine.people import Viewer
from games.models import Seat, Table
from games.table import tunnel
from games.table.commit.snapshot import Snapshot
from games.table.live.hub import HUB
from games.table.screens.page_request import PageRequest, page_named, panel_ids
from games.table.screens.patcher import HAS, INFLATES

SEAT_COOKIE = "seat-"
# Keeps the key of the host's own seat while they sit in somebody else's.
OWN_SEAT_COOKIE = "own-seat-"
SCREEN_COOKIE = "screen-"
HOST_COOKIE = "tableside-host"
# The longest that browsers keep a cookie. Each visit renews it.
COOKIE_SECONDS = 400 * 24 * 3600
QUERY_FIELDS = 12
# The names of the URLs that a socket can watch.
LIVE = ("table", "acting", "screen")


def derived_key(purpose: str, seed: str = "") -> str:
    return salted_hmac(purpose, seed, algorithm="sha256").hexdigest()[:32]


def host_key() -> str:
    return derived_key("host")


def is_host(request: HttpRequest) -> bool:
    key = request.COOKIES.get(HOST_COOKIE, "")
    return constant_time_compare(key, host_key()) and not tunnel.carried(request)


def remember(request: HttpRequest, response: HttpResponseBase, name: str, key: str) -> None:
    response.set_cookie(
        name, key, COOKIE_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure()
    )


def is_visiting(request: HttpRequest, slug: str) -> bool:
    """Whether this is the host's browser, in a seat that is not their own."""
    return OWN_SEAT_COOKIE + slug in request.COOKIES


def sit_down(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Give this browser a seat, and send it to the table."""
    response = redirect("table", slug)
    remember(request, response, SEAT_COOKIE + slug, key)
    if is_visiting(request, slug):
        response.delete_cookie(OWN_SEAT_COOKIE + slug)
    return response


def live_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(removed=False, table__status=Table.Status.OPEN).select_related(
        "table"
    )


def _keys_held(request: HttpRequest, prefix: str) -> list[str]:
    cookies = request.COOKIES.items()
    return [key for name, key in cookies if name.startswith(prefix) and key.isalnum()][:200]


def seats_held(request: HttpRequest) -> QuerySet[Seat]:
    return live_seats().filter(key__in=_keys_held(request, SEAT_COOKIE))


def own_seats(request: HttpRequest) -> dict[int, Seat]:
    """By table id: the seats held, or those to go back to after a visit to another's."""
    left = live_seats().filter(key__in=_keys_held(request, OWN_SEAT_COOKIE))
    held = [each for each in seats_held(request) if not is_visiting(request, each.table.slug)]
    return {seat.table_id: seat for seat in (*held, *left)}


def seat_lost(request: HttpRequest, table_id: int) -> Seat | None:
    """The seat that this browser had at a table, until it was removed or given up."""
    keys = _keys_held(request, SEAT_COOKIE)
    return Seat.objects.filter(table=table_id, removed=True, key__in=keys).first()


def screens_held(request: HttpRequest) -> QuerySet[Table]:
    """The tables that this browser has been paired with, as their shared screen."""
    return Table.objects.open().filter(screen_key__in=_keys_held(request, SCREEN_COOKIE))


def locate(
    request: HttpRequest,
    slug: str = "",
    screen_key: str = "",
    acting_for: int | None = None,
    page: str = "",
) -> tuple[Snapshot, PageRequest]:
    """The table that a URL names, and what this request asks to see of it."""
    base = f"/t/{slug}/" if slug else f"/screen/{screen_key}/"
    # The slug in a shared screen's link is only for a proxy.
    screen_key = screen_key.rpartition("-")[2]
    tables = Table.objects.filter(**({"slug": slug} if slug else {"screen_key": screen_key}))
    try:
        snapshot = HUB.current(tables.values_list("pk", flat=True).get())
        named = page_named(page)
    except (Table.DoesNotExist, KeyError):
        raise Http404 from None
    if acting_for is not None:
        base += f"as/{acting_for}/"
    query = tuple(
        (name, value[:200])
        for name, value in request.GET.dict().items()
        if name not in ("panel", HAS, INFLATES)
    )
    return snapshot, PageRequest(
        key=screen_key or request.COOKIES.get(SEAT_COOKIE + slug, ""),
        origin=f"{request.scheme}://{request.get_host()}",
        base=base,
        page=named,
        query=query[:QUERY_FIELDS],
        acting_for=acting_for,
        panels=panel_ids(request.GET.getlist("panel")) or frozenset(),
    )


def asks_for_panel(request: HttpRequest) -> bool:
    """Whether htmx wants one panel's contents, and not the page around it."""
    return bool(getattr(request, "htmx", False)) and "panel" in request.GET


class Visit(NamedTuple):
    snapshot: Snapshot
    page_request: PageRequest
    viewer: Viewer


def at_table(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Fetch and authorise: the view gets a `Visit` in place of the table's part of the URL."""

    @wraps(view)
    def authorised(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        own = {n: parts.pop(n) for n in ("slug", "screen_key", "acting_for", "page") if n in parts}
        snapshot, page_request = locate(request, **own)
        if viewer := page_request.viewer(snapshot):
            return view(request, Visit(snapshot, page_request, viewer), **parts)
        if "slug" in own and page_request._replace(acting_for=None, page=None).viewer(snapshot):
            if asks_for_panel(request):
                # htmx would follow a redirect, and put a whole page in the panel.
                raise Http404
            return redirect("table", snapshot.table.slug)
        context = {
            "closed": not snapshot.table.is_open,
            "base": page_request.base,
            "outside": tunnel.carried(request),
            "lost": seat_lost(request, snapshot.table.id),
        }
        return render(request, "games/table/lobby/no_seat.html", context, status=403)

    return authorised
