"""Apply X-Forwarded headers, if they come from one of the configured proxies."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings

Application = Callable[[Any, Any, Any], Awaitable[None]]


def trusted(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in settings.TRUSTED_PROXIES)


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    joined = b" ".join(value for name, value in scope["headers"] if name == header)
    return joined.decode("latin-1").replace(",", " ").split()


def as_forwarded(scope: dict[str, Any]) -> dict[str, Any]:
    peer, port = scope["client"]
    if not trusted(peer):
        return scope
    # Each proxy appends the address that it heard from. Daphne's own option takes the first,
    # which is whatever the visitor chose to send.
    hops = reversed(_listed(scope, b"x-forwarded-for"))
    visitor = next((hop for hop in hops if not trusted(hop)), peer)
    secure = _listed(scope, b"x-forwarded-proto")[-1:] == ["https"]
    return scope | {"client": (visitor, port), "scheme": "https" if secure else "http"}


def behind_proxies(application: Application) -> Application:
    async def forwarded(scope: Any, receive: Any, send: Any) -> None:
        await application(as_forwarded(scope), receive, send)

    return forwarded
