"""The live page, and the plain pages that belong to a table."""

from contextlib import suppress
from io import BytesIO

import segno
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from markupsafe import Markup

from games.engine.refusal import Refusal
from games.engine.regions import Stack
from games.table import tunnel
from games.table.actions.seats import ReplaceLink
from games.table.commit import gate
from games.table.commit.taps import Tap
from games.table.live.hub import HUB
from games.table.screens import dialogs, links
from games.table.screens.invite import invite_view
from games.table.screens.render import html
from games.table.screens.renderer import ScreenRenderer
from games.table.views import forms, identity, keepsake_cookie
from games.table.views.identity import Visit, at_table


@require_safe
@at_table
def live(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A live page; or, for htmx with `?panel=<id>`, the contents of one of its panels.

    With `?keepsakes`, an open page asks only that they be fetched. Its socket brings them.
    """
    if identity.asks_for_panel(request):
        return _panel(visit, request.GET.getlist("panel") or [""])
    owner, viewer, asked = None, visit.viewer, "keepsakes" in request.GET
    if viewer.seat is not None and viewer.seat == viewer.reader and (viewer.is_gm or asked):
        # A server that can store nothing still shows its tables.
        with suppress(Refusal, *gate.UNAVAILABLE):
            snapshot, owner = keepsake_cookie.follow(request, visit.snapshot, viewer.seat, asked)
            visit = visit._replace(snapshot=snapshot)
    response = HttpResponse(status=204) if asked else _page(request, visit)
    keepsake_cookie.remember(request, response, owner)
    return response


def _draw(visit: Visit) -> Stack:
    snapshot, page_request, viewer = visit
    online, found = HUB.online(snapshot.table.id), page_request.fetch(snapshot, viewer)
    return ScreenRenderer().draw(snapshot, page_request, viewer, online, found)


def _panel(visit: Visit, ids: list[str]) -> HttpResponse:
    """The last id is the panel's. Any before it are of the folds that are open in it."""
    page_request = visit.page_request._replace(panels=frozenset(ids))
    regions = dialogs.contents(_draw(visit._replace(page_request=page_request)), ids[-1])
    if regions is None:
        raise Http404
    return HttpResponse("".join(map(html, regions)))


def _page(request: HttpRequest, visit: Visit) -> HttpResponse:
    snapshot, page_request, viewer = visit
    table = snapshot.table
    context = {
        "title": f"{page_request.page.title} · {table.name}" if page_request.page else table.name,
        "is_screen": viewer.is_screen,
        "app": Markup(html(_draw(visit))),
    }
    response = render(request, "games/table/live.html", context)
    if not viewer.is_screen:
        identity.remember(request, response, identity.SEAT_COOKIE + table.slug, page_request.key)
    return response


def _qr(link: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", border=3, omitsize=True)
    return picture.getvalue()


def _inline_qr(link: str) -> Markup:
    return Markup(
        segno.make_qr(link).svg_inline(light="#fff", border=3, omitsize=True, title="QR code")
    )


@require_safe
@at_table
def join_qr(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = links.join_link(visit.snapshot.table, visit.page_request.origin)
    if not link:
        raise Http404
    return HttpResponse(_qr(link), content_type="image/svg+xml")


@require_safe
@at_table
def join_card(request: HttpRequest, visit: Visit) -> HttpResponse:
    invite = invite_view(visit.snapshot.table, visit.page_request)
    return render(request, "games/table/card.html", {"invite": invite, **page_context(visit)})


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def personal_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    snapshot, page_request, viewer = visit
    table = snapshot.table
    if viewer.reader is None:
        raise PermissionDenied("The shared screen has no seat.")
    if request.method == "POST":
        tap = Tap(table.id, page_request.key, forms.once(request).tap_id, ReplaceLink())
        key = gate.submit(tap).table.keys[viewer.reader]
        response = identity.sit_down(request, table.slug, key)
        keepsake_cookie.remember(
            request, response, keepsake_cookie.move_out(request, table.id, viewer.reader)
        )
        return response
    from_home = "" if tunnel.carried(request) else tunnel.link("seat-link", page_request.key)
    if from_home and "home" in request.GET:
        return redirect(from_home)
    for_phones = links.origin_for_phones(table, page_request.origin)
    link = (for_phones or page_request.origin) + reverse("seat-link", args=[page_request.key])
    context = {
        "link": link,
        "qr": for_phones and _inline_qr(link),
        "from_home": from_home,
        "home_qr": from_home and _inline_qr(from_home),
        "nonce": forms.new_nonce(),
    }
    return render(request, "games/table/personal_link.html", context | page_context(visit))


def page_context(visit: Visit) -> dict[str, str]:
    """What `games/table/plain.html` needs."""
    table = visit.snapshot.table
    return {"table_name": table.name, "kind": table.kind, "base": visit.page_request.base}
