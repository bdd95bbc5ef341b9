"""Each viewer's layout, phase by phase."""

from msgspec.structs import replace

from games.engine.keepsakes import Keepsake
from games.engine.memo import memoised
from games.engine.regions import Layout
from games.engine.view_context import ViewContext
from games.ez.rules.premises import SAVED
from games.ez.rules.state import Ez
from games.ez.screens import cast, play, premise, questions
from games.stories.screens.places import SHELF_LINK


def view(state: Ez, context: ViewContext) -> Layout:
    layout = _by_phase(state, context)
    writes = context.viewer.is_gm or context.viewer.reader in _authors(context.keepsakes)
    return replace(layout, links=(SHELF_LINK,)) if writes else layout


@memoised
def _authors(keepsakes: tuple[Keepsake, ...]) -> set[int]:
    return {each.owner for each in keepsakes if each.kind == SAVED and each.owner is not None}


def _by_phase(state: Ez, context: ViewContext) -> Layout:
    if state.phase == "playing":
        return play.layout(state, context)
    if state.phase == "preparing":
        layout = premise.layout(state, context)
    elif state.phase == "questions":
        layout = questions.layout(state, context)
    else:
        layout = play.the_end(state)
    everyone = cast.regions(state, context.party, context.online)
    return layout.beside(Layout(cast=everyone.cards, panels=everyone.panels(context.viewer)))
