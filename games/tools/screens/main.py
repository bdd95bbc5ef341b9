"""The tools on a screen: clocks and the message field beside the journal, the rest in panels."""

from typing import NamedTuple

from msgspec.structs import replace

from games.engine.memo import memoised
from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.pictures.screens import showing
from games.tools.rules.messages import EVERYONE, Send
from games.tools.rules.state import Tools
from games.tools.screens import clocks, notes, roller


class Recipient(NamedTuple):
    seat: int
    name: str


def view(state: Tools, context: ViewContext) -> Layout:
    layout = _layout(state, context.party, context.viewer, context.base)
    picture = showing.regions(state, context)
    return replace(layout, picture=picture) if picture else layout


@memoised
def _layout(state: Tools, party: Party, viewer: Viewer, base: str) -> Layout:
    """Memoised whole: every screen wants it on every tap of any game, and it seldom changes."""
    dials = clocks.dials(state, viewer)
    if Send.why_not(state, viewer):
        return Layout(side=dials)
    others = [Recipient(each.seat, each.name) for each in party.ring if each.seat != viewer.seat]
    recipients = (Recipient(EVERYONE, "All"), *others)
    message = Leaf("tools-message", "games/tools/message.html:field", recipients)
    return Layout(
        side=(*dials, *notes.reminder(state, viewer), message, *roller.receipt(state, viewer)),
        panels=(roller.panel(state, viewer, base), notes.panel(state, viewer)),
    )
