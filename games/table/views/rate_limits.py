"""How often one address may start a table, join one, or guess.

The counts are in Redis if there is one, and in this process while there is not.
"""

import math
import time
from collections.abc import Callable
from enum import Enum
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest

from games import limits
from games.engine.refusal import Refusal
from games.engine.text import count
from games.table.views import identity

# The library is imported on first use, because it would add a tenth of a second to every start.
if TYPE_CHECKING:
    from limits.strategies import RateLimiter

REDIS_SECONDS = 0.5


class TooOften(Refusal):
    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        wait = count(math.ceil(self.seconds / 60), "minute")
        super().__init__(f"There have been too many {what} from your network. Try again in {wait}.")


class RateLimit(Enum):
    """Each is named as its setting is."""

    NEW_TABLES = "new tables"
    JOINS = "requests for a seat"
    WRONG_CODES = "wrong codes"
    WRONG_PASSPHRASES = "wrong passphrases"

    def spend(self, request: HttpRequest) -> None:
        self.guess(request, right=False)

    def guess(self, request: HttpRequest, *, right: bool) -> None:
        """Count a wrong guess. Past the limit a right one fails too, or guessing would go on."""
        if identity.is_host(request):
            return
        from limits import RateLimitItemPerMinute
        from limits.errors import StorageError

        rate = RateLimitItemPerMinute(settings.RATE_LIMITS[self.name], limits.RATE_LIMIT_MINUTES)
        who = self.name, network_of(request.META["REMOTE_ADDR"])

        def ask(limiter: "RateLimiter") -> None:
            allows: Callable[..., bool] = limiter.test if right else limiter.hit
            if not allows(rate, *who):
                reset = limiter.get_window_stats(rate, *who).reset_time
                raise TooOften(self.value, reset - time.time())

        try:
            ask(limiter_at(settings.REDIS_URL))
        except StorageError:
            ask(limiter_at(""))


def network_of(address: str) -> str:
    """Who is counted. With IPv6, one household has a whole /64 to choose addresses from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return str(parsed)


@cache
def limiter_at(redis_url: str) -> "RateLimiter":
    from limits.storage import MemoryStorage, RedisStorage
    from limits.strategies import FixedWindowRateLimiter

    if not redis_url:
        return FixedWindowRateLimiter(MemoryStorage())
    shared = RedisStorage(
        redis_url.replace("unix://", "redis+unix://"),
        key_prefix=settings.REDIS_PREFIX,
        wrap_exceptions=True,
        socket_timeout=REDIS_SECONDS,
        socket_connect_timeout=REDIS_SECONDS,
    )
    return FixedWindowRateLimiter(shared)
