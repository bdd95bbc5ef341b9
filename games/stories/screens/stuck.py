"""Three ideas for a GM who is stuck."""

from typing import NamedTuple

from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.stories.rules.moves import MoreIdeas, op_for
from games.stories.rules.scenes import W
from games.stories.screens.telling import Telling, overlooked, tonight

AT_A_TIME = 3


class IdeasView(NamedTuple):
    ideas: tuple[str, ...]
    op: str
    # What asking for more sends. None if there are no others.
    seen: int | None
    overlooked: tuple[str, ...]


def contents(telling: Telling[W], state: W, context: ViewContext) -> tuple[Region, ...]:
    ideas = list(dict.fromkeys(telling.ideas(state, tonight(telling, state, context), context)))
    seen = state.storyline.ideas_seen.get(context.viewer.reader or 0, 0)
    start = seen % len(ideas) if ideas else 0
    view = IdeasView(
        tuple((ideas[start:] + ideas[:start])[:AT_A_TIME]),
        op_for(telling.start, MoreIdeas),
        start + AT_A_TIME if len(ideas) > AT_A_TIME else None,
        overlooked(telling, state, context),
    )
    return (Leaf("stuck-ideas", "games/stories/running.html:ideas", view),)
