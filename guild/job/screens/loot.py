"""Finding things: the form in a pack, and the GM's panel that hands loot to anyone."""

from games.engine.regions import Leaf, Panel
from guild.job.screens.character import Companion


def finding(number: int) -> Leaf:
    return Leaf(f"c{number}-find", "guild/job/loot.html:find", number)


def panel(takers: tuple[Companion, ...]) -> Panel:
    form = Leaf("job-loot-form", "guild/job/loot.html:hand_out", takers)
    return Panel("job-loot", "Hand out loot", (form,))
