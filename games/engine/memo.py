"""Memoisation for views, whose arguments are states and so cannot be hashed."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache, wraps
from inspect import signature
from operator import itemgetter
from types import UnionType
from typing import (
    Any,
    Generic,
    Literal,
    TypeAlias,
    TypeVar,
    TypeVarTuple,
    Union,
    cast,
    get_args,
    get_origin,
)

from games.engine.people import Viewer

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# By function and plain arguments: all the arguments of the latest call, and its result.
Cache: TypeAlias = dict[tuple[Any, ...], tuple[tuple[Any, ...], Any]]

# The cache of the table that is being drawn. Each has its own, so no table evicts another's.
CACHE: ContextVar[Cache | None] = ContextVar("cache", default=None)
# Far more than the screens of a full table use, which would otherwise evict each other's.
MOST_RESULTS = 10_000
_SWEPT = ()
_PLAIN = frozenset({int, bool, str, type(None), Viewer})


class Identity(Generic[T]):
    """A value that equals only itself, for one that cannot be hashed or is slow to compare.

    It holds the value, so the id is never reused.
    """

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and other.value is self.value


def _is_plain(annotation: object) -> bool:
    if get_origin(annotation) in (Union, UnionType):
        return all(map(_is_plain, get_args(annotation)))
    return annotation in _PLAIN or get_origin(annotation) is Literal


def memoised(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Reuse a pure function's result, between viewers and from tap to tap, for equal arguments.

    One result is kept for each combination of the arguments that are annotated as numbers, strings
    or viewers, so a function that is called for each seat should be given the seat.
    """
    parameters = signature(function).parameters.values()
    places = [at for at, each in enumerate(parameters) if _is_plain(each.annotation)]
    plain: Callable[[Any], object] = itemgetter(*places) if places else len

    @wraps(function)
    def remembering(*arguments: *Arguments) -> T:
        cache = CACHE.get()
        if cache is None:
            return function(*arguments)
        key = (function, plain(arguments))
        # Taken out and put back, so that the cache is in order of use.
        known = cache.pop(key, None)
        result: T = known[1] if known and known[0] == arguments else function(*arguments)
        if not known and len(cache) >= MOST_RESULTS:
            del cache[next(iter(cache))]
        # Keeping the newer arguments makes the next viewer's comparison one of identity.
        cache[key] = (arguments, result)
        return result

    return remembering


def sweep(cache: Cache) -> None:
    """Forget the results that have not been used since the last sweep."""
    for key in list(cache) if _SWEPT in cache else ():
        del cache[key]
        if key == _SWEPT:
            break
    cache[_SWEPT] = ((), None)


@lru_cache(maxsize=1024, typed=True)
def _first(value: Any) -> Any:
    return value


def interned(value: T) -> T:
    """An equal value made earlier, if there is one, so that many screens hold a single copy."""
    return cast(T, _first(value))
