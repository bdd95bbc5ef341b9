"""What every response says about itself."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    # Older Safari does not count a page's own socket as 'self'.
    "connect-src 'self' {socket}"
)
# For a picture or a redirect, which loads nothing else.
BARE_POLICY = "default-src 'none'; img-src 'self'; frame-ancestors 'none'"

View = Callable[[HttpRequest], HttpResponse]


def guard(get_response: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response = get_response(request)
        is_bare = "Location" in response or response.get("Content-Type", "").startswith("image/")
        policy = BARE_POLICY if is_bare else POLICY.format(socket=socket)
        # Django's error pages, in development, have inline styles and scripts.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", policy)
        response.headers.setdefault("Cache-Control", "no-store")
        # Decided for each request, because beside a tunnel the room is on plain HTTP.
        for cookie in response.cookies.values() if request.is_secure() else ():
            cookie["secure"] = True
        return response

    return guarded
