"""Everything a view can reach besides its state."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar, cast

from games.engine.keepsakes import Keepsake, keepsakes_of
from games.engine.people import Party, Viewer
from games.engine.regions import Region

T = TypeVar("T")


class ViewContext(NamedTuple):
    viewer: Viewer
    party: Party
    # The seats with a device connected.
    online: frozenset[int] = frozenset()
    # The latest result that this viewer may see, ready to place on the stage; or nothing.
    result: tuple[Region, ...] = ()
    keepsakes: tuple[Keepsake, ...] = ()
    # The path of the table's main page, for links. Other pages are below it.
    base: str = "/"
    memory: dict[Hashable, tuple[Any, Any]] = {}  # noqa: RUF012

    def keepsakes_of(self, kind: str) -> list[Keepsake]:
        """The keepsakes of one kind that this viewer may see, newest first."""
        return keepsakes_of(self.keepsakes, kind, self.viewer.reader)

    def once(self, key: Hashable, inputs: object, build: Callable[[], T]) -> T:
        """Return `build()`, reusing the last answer under `key` while `inputs` stay equal.

        The memory is shared by the table's viewers and lasts from tap to tap, so `inputs` must
        hold everything that `build` reads, and a view for one viewer needs them in its key.
        """
        known = self.memory.get(key)
        same = known is not None and (known[0] is inputs or known[0] == inputs)
        answer = known[1] if known and same else build()
        # Keeping the newer inputs makes the next viewer's comparison one of identity.
        self.memory[key] = (inputs, answer)
        return cast(T, answer)
