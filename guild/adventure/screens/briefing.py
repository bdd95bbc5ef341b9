"""A posted briefing: the notice, the party as it gathers, and the GM's next step."""

from typing import Literal, NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Leaf, Panel, Stack
from games.engine.text import listing
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions import field
from guild.adventure.actions.party import Waive
from guild.adventure.actions.responsibilities import DealResponsibilities
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.pay import Rate
from guild.adventure.screens import arranging
from guild.adventure.screens.places import FreeCard, PlaceView, free_cards, place_views
from guild.campaign.selectors.state import AdventureState, GuildState, guild_of
from guild.headquarters.screens.motions import HALL, open_motions
from guild.noticeboard.screens import briefing as prepared
from guild.roster.screens import badges, draft


class Notice(NamedTuple):
    number: int
    gm: str
    briefing: Briefing
    rate: Rate


class PlaceCard(NamedTuple):
    """Somebody else's place. Only the GM is shown their roster and their advance."""

    place: PlaceView
    has_roster: bool
    may_waive: bool
    may_send: bool


class OwnPlace(NamedTuple):
    base: str
    place: PlaceView


class Volunteering(NamedTuple):
    adventure: int
    # None until the viewer has sent somebody.
    character: int | None
    cards: tuple[FreeCard, ...]


class Step(NamedTuple):
    adventure: int
    step: Literal["wait", "deal", "advance", "depart"]
    # "Mara and Tom have not picked", if anyone has not.
    absent: str
    advance: int
    why_not_depart: str | None


@memoised
def _notice(guild: GuildState, adventure: AdventureState, party: Party) -> Leaf:
    rate, gm = adventure.briefing.rate(guild.pay), party.name(adventure.gm)
    view = Notice(adventure.number, gm, adventure.briefing, rate)
    return Leaf("guild-notice", "guild/adventure/briefing.html:notice", view)


def _step(
    snapshot: Snapshot, viewer: Viewer, adventure: AdventureState, places: tuple[PlaceView, ...]
) -> Leaf:
    step: Literal["wait", "deal", "advance", "depart"]
    if DealResponsibilities.why_not(snapshot, viewer):
        step = "wait"
    elif not all(outing.responsibilities for outing in adventure.party):
        step = "deal"
    else:
        step = "advance" if any(each.advance is None for each in adventure.party) else "depart"
    names = [place.person.name for place in places if place.undecided]
    verb = "has" if len(names) == 1 else "have"
    view = Step(
        adventure.number,
        step,
        f"{listing(names)} {verb} not picked" if names else "",
        adventure.briefing.rate(guild_of(snapshot).pay).advance,
        field.Depart.why_not(snapshot, viewer),
    )
    return Leaf("guild-step", "guild/adventure/briefing.html:step", view)


@memoised
def _place_card(seat: int, place: PlaceView, may_waive: bool, is_gm: bool) -> Leaf:
    ruled_out = bool(place.sent and place.sent.barred and not place.waived)
    may_send = is_gm and place.sent is None
    roster, advance = place.roster if may_send else (), place.advance if is_gm else None
    shown = place._replace(roster=roster, advance=advance, carried=0)
    view = PlaceCard(shown, bool(place.roster), may_waive and ruled_out, may_send)
    return Leaf(f"guild-place-{seat}", "guild/adventure/briefing.html:place", view)


@memoised
def _place_cards(places: tuple[PlaceView, ...], may_waive: bool, is_gm: bool) -> dict[int, Leaf]:
    """By seat."""
    return {p.person.seat: _place_card(p.person.seat, p, may_waive, is_gm) for p in places}


def layout(snapshot: Snapshot, context: ViewContext, adventure: AdventureState) -> Layout:
    guild, viewer = guild_of(snapshot), context.viewer
    places = place_views(guild, adventure, context.party)
    posted = _notice(guild, adventure, context.party)
    own = None if viewer.is_gm else next((p for p in places if p.person.seat == viewer.seat), None)
    may_waive = Waive.why_not(snapshot, viewer) is None
    cards = _place_cards(places, may_waive, viewer.is_gm).copy()
    if own:
        del cards[own.person.seat]
    others = Stack("guild-party", tuple(cards.values()), "guild-party")
    motions = open_motions(snapshot, context)
    business = motions.stage + draft.offer(snapshot, context)
    if viewer.is_gm:
        return Layout(
            (posted, *business, others, *prepared.regions(snapshot, context, adventure)),
            dock=(_step(snapshot, viewer, adventure, places),),
            panels=arranging.panels(guild, adventure, places) + motions.panels,
        )
    if viewer.is_screen:
        # Downtime's stack, with no box of its own, so that the open motions are not sent again.
        return Layout((posted, others, Stack(HALL, business, "leaf")))
    if own is None:
        return Layout((posted, others, *business), panels=motions.panels)
    mine = Leaf("guild-own-place", "guild/adventure/briefing.html:own", OwnPlace(context.base, own))
    sent = own.sent.badge.number if own.sent else None
    on_offer = Volunteering(adventure.number, sent, free_cards(guild, adventure))
    volunteer = Leaf("guild-offers", "guild/adventure/briefing.html:volunteer", on_offer)
    swap = Leaf("guild-others", "guild/adventure/briefing.html:swap", own)
    panels = (
        Panel("guild-volunteer", "Volunteer", (volunteer,)),
        Panel("guild-swap", "Send somebody else", (swap,) if own.sent else ()),
    )
    return Layout(
        (posted, mine, *business, *badges.naming(guild, context), others),
        panels=panels + motions.panels,
        my_turn=own.undecided,
    )
