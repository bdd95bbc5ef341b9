"""Keep what is worked out from a loaded value, for pages and actions as well as for pushes."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from games.engine.memo import Identity

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# More than the largest guild has characters.
MOST_RESULTS = 512


def by_identity(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Cache a pure function, whose first argument is a loaded value that never changes.

    A sheet or a house is the same object for as long as what is stored of it is the same. All
    tables share this cache, so what every push needs is `memoised` as well.
    """
    untyped: Callable[..., T] = function

    @lru_cache(maxsize=MOST_RESULTS)
    def result(first: Identity[Any], *others: Hashable) -> T:
        return untyped(first.value, *others)

    @wraps(function)
    def remembering(*arguments: *Arguments) -> T:
        first, *others = cast(tuple[Any, ...], arguments)
        return result(Identity(first), *others)

    return remembering
