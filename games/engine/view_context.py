"""Everything a view can reach besides its state."""

from typing import Any

from msgspec import Struct

from games.engine.keepsakes import Keepsake, keepsakes_of
from games.engine.people import Party, Viewer
from games.engine.regions import Region


class ViewContext(Struct, frozen=True):
    viewer: Viewer
    party: Party
    # The seats with a device connected.
    online: frozenset[int] = frozenset()
    # The latest result that this viewer may see, ready to place on the stage; or nothing.
    result: tuple[Region, ...] = ()
    keepsakes: tuple[Keepsake, ...] = ()
    # The path of the table's main page, for links. Other pages are below it.
    base: str = "/"
    # For the GM: the players who have not had the spotlight lately, longest waiting first.
    overlooked: tuple[int, ...] = ()
    # The open game's rule set's key, and its state, for the tools.
    game: tuple[str, Any] | None = None

    def keepsakes_of(self, kind: str) -> list[Keepsake]:
        """The keepsakes of one kind that this viewer may see, newest first."""
        return keepsakes_of(self.keepsakes, kind, self.viewer.reader)
