"""Finding things: the form in a pack, and the GM's panel that hands loot to anyone."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.keepsakes import Keepsake
from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.fifth_edition import library, loot_names
from guild.job.screens.character import Companion


class Suggestions(NamedTuple):
    """A `<datalist>`. Each form has its own, since another panel's may not be on the page."""

    id: str
    own: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """The library is read only as this is rendered, which a closed panel never is."""
        return self.own + loot_names.suggestions()


def _suggestions(form_id: str, own: tuple[str, ...] = ()) -> Leaf:
    """A region of its own, so that it is not sent again whenever its form changes."""
    view = Suggestions(f"{form_id}-names", own)
    return Leaf(f"names-for-{form_id}", "guild/job/loot.html:suggestions", view)


@memoised
def finding(number: int) -> tuple[Leaf, ...]:
    form = Leaf(f"c{number}-find", "guild/job/loot.html:find", number)
    return form, _suggestions(f"find-{number}")


@memoised
def panel(takers: tuple[Companion, ...], keepsakes: Iterable[Keepsake]) -> Panel:
    own = loot_names.own_suggestions(library.homebrew_in(keepsakes))
    form = Leaf("job-loot-form", "guild/job/loot.html:hand_out", takers)
    return Panel("job-loot", "Hand out loot", (form, _suggestions("loot", own)))
