"""Tells a GM who was handed the chair why they have no scenes, and lets their holder pass them."""

from typing import NamedTuple

from games.engine.memo import Identity, memoised
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import guild_of
from guild.noticeboard.handing_over import Held, left_behind


class MissingView(NamedTuple):
    holder: str
    # They are still at the table, with a device.
    can_be_asked: bool
    in_the_field: bool


class OfferView(NamedTuple):
    adventure: int
    gm: int
    name: str


@memoised
def _for_every_screen(snapshot: Identity[Snapshot]) -> Held | None:
    return left_behind(snapshot.value)


def layout(snapshot: Snapshot, context: ViewContext) -> Layout:
    viewer, party = context.viewer, context.party
    if viewer.seat != viewer.reader or (held := _for_every_screen(Identity(snapshot))) is None:
        return Layout()
    view: MissingView | OfferView
    if viewer.is_gm:
        present = held.seat in party.seated and party.seated[held.seat].has_device
        macro, view = "missing", MissingView(party.name(held.seat), present, bool(snapshot.game))
    elif viewer.seat == held.seat:
        macro = "offer"
        view = OfferView(guild_of(snapshot).adventures, party.chair, party.name(party.chair))
    else:
        return Layout()
    return Layout((Leaf("guild-left-behind", f"guild/noticeboard/left_behind.html:{macro}", view),))
