"""Each viewer's layout, phase by phase."""

from games.engine.regions import Layout
from games.engine.view_context import ViewContext
from games.ez.rules.state import Ez
from games.ez.screens import cast, play, premise, questions


def view(state: Ez, context: ViewContext) -> Layout:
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
