"""Error pages that say what to do next."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def problem(status: int, title: str, advice: str) -> HttpResponse:
    page = render_to_string("lobby/problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return problem(
            400,
            "Tableside does not know this address",
            "Use the address that it printed when it started. To use this name, the host adds it "
            "to TABLESIDE_ALLOWED_HOSTS.",
        )
    return problem(400, "That could not be read", "It may be too large. Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(403, "That is not yours to open", str(exception) or "Ask the GM or the host.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        404,
        "There is nothing here",
        "The link may have been replaced or cut short. Ask the GM for the join code.",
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
