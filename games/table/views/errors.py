"""Error pages that say what to do next."""

import logging

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.table.commit import damage
from games.table.commit.gate import UNAVAILABLE

log = logging.getLogger(__name__)

RETRY_SECONDS = 3


def problem(status: int, title: str, advice: str) -> HttpResponse:
    page = render_to_string("games/table/lobby/problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return problem(
            400,
            "Tableside does not know this address",
            "Use the address that it printed when it started. To use this name, the host adds it "
            "to TABLESIDE_ALLOWED_HOSTS, or for a tunnel starts Tableside with --tunnel.",
        )
    return problem(400, "That could not be read", "It may be too large. Go back and try again.")


def unexpected_tunnel() -> HttpResponse:
    return problem(
        403,
        "Tableside was not started for this tunnel or proxy",
        "To let people in this way, the host starts it with --tunnel and this https:// address. "
        "The tunnel has to connect from the same computer, and to add X-Forwarded-For. A proxy of "
        "your own goes in TABLESIDE_TRUSTED_PROXIES.",
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(403, "That is not yours to open", str(exception) or "Ask the GM or the host.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        404,
        "There is nothing here",
        "The link may have been replaced or cut short. Ask the GM for a new one.",
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(
        500,
        "Something went wrong",
        "Everything that was shown is stored. Try again in a moment; if it keeps happening, the "
        "server's log says why.",
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(
        403,
        "That form could not be checked",
        "Nothing was changed. Allow cookies for this address, then reload the page and try again.",
    )


def too_large(most: int, missing_link: str) -> HttpResponse:
    if missing_link:
        return problem(413, "Nothing was changed", f"Open {missing_link}, and send it again.")
    size = f"{most >> 20} MiB" if most >> 20 else f"{most >> 10} KiB"
    return problem(
        413,
        "That is too large",
        f"The most that can be sent here is {size}. Nothing was changed. Go back and send less.",
    )


class Outages(MiddlewareMixin):
    """Middleware: turns a database outage into a page that says so, and retries by itself."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if damage.noticed(error) or (isinstance(error, UNAVAILABLE) and damage.described()):
            return problem(503, "Tableside needs its host", damage.FOR_PLAYERS)
        if not isinstance(error, UNAVAILABLE):
            return None
        log.error("The database is not answering: %r", error)
        reading = request.method == "GET"
        response = problem(
            503,
            "Tableside cannot reach its tables just now",
            "Its database is restarting, or its disk is full. Nothing is lost. "
            + ("This page will try again by itself." if reading else "Try again in a moment."),
        )
        response["Refresh" if reading else "Retry-After"] = RETRY_SECONDS
        return response
