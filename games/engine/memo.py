"""Memoisation for views, whose arguments are states and so cannot be hashed."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeAlias, TypeVar, TypeVarTuple, cast

from games.engine.people import Viewer

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# By function and plain arguments: all the arguments of the latest call, and its result.
Cache: TypeAlias = dict[tuple[Any, ...], tuple[tuple[Any, ...], Any]]

# The cache of the table that is being drawn. Each has its own, so no table evicts another's.
CACHE: ContextVar[Cache | None] = ContextVar("cache", default=None)
MOST_RESULTS = 400
_PLAIN = frozenset({int, bool, str, type(None), Viewer})


def memoised(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Reuse a pure function's result, between viewers and from tap to tap, for equal arguments.

    One result is kept for each combination of its plain arguments (numbers, strings, viewers),
    so a function that is called for each seat should be given the seat.
    """

    @wraps(function)
    def remembering(*arguments: *Arguments) -> T:
        cache = CACHE.get()
        if cache is None:
            return function(*arguments)
        key = (function, *[each for each in arguments if type(each) in _PLAIN])
        known = cache.get(key)
        result = known[1] if known and known[0] == arguments else function(*arguments)
        if not known and len(cache) >= MOST_RESULTS:
            del cache[next(iter(cache))]
        # Keeping the newer arguments makes the next viewer's comparison one of identity.
        cache[key] = (arguments, result)
        return cast(T, result)

    return remembering


@lru_cache(maxsize=1024, typed=True)
def _first(value: Any) -> Any:
    return value


def interned(value: T) -> T:
    """An equal value made earlier, if there is one, so that many screens hold a single copy."""
    return cast(T, _first(value))
