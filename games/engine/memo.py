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

from msgspec import Struct

from games.engine.people import Viewer

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class _Call(Struct):
    arguments: tuple[Any, ...]
    result: Any
    # Since the last sweep.
    used: bool = True


# The latest call, by function and plain arguments.
Cache: TypeAlias = dict[tuple[Any, ...], _Call]

# The cache of the table that is being drawn. Each has its own, so no table evicts another's.
CACHE: ContextVar[Cache | None] = ContextVar("cache", default=None)
# Far more than the screens of a full table use, which would otherwise evict each other's.
MOST_RESULTS = 10_000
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
        known = cache.get(key)
        if known is None:
            known = cache[key] = _Call(arguments, function(*arguments))
            if len(cache) > MOST_RESULTS:
                del cache[next(iter(cache))]
        elif known.arguments != arguments:
            known.result = function(*arguments)
        # Keeping the newer arguments makes the next viewer's comparison one of identity.
        known.arguments, known.used = arguments, True
        result: T = known.result
        return result

    return remembering


def sweep(cache: Cache) -> None:
    """Forget the results that have not been used since the last sweep."""
    for key, known in list(cache.items()):
        if not known.used:
            del cache[key]
        known.used = False


@lru_cache(maxsize=1024, typed=True)
def _first(value: Any) -> Any:
    return value


def interned(value: T) -> T:
    """An equal value made earlier, if there is one, so that many screens hold a single copy."""
    return cast(T, _first(value))
