"""A posted briefing: the notice, the party as it gathers, and the GM's next step."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions import field, party
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.pay import Rate
from guild.adventure.screens.writing import departures
from guild.campaign.selectors.state import AdventureFacts, DutyFacts, Facts, Outing, facts_of
from guild.headquarters.screens.motions import open_motions
from guild.roster.screens import badges, draft
from guild.roster.screens.badges import Badge


class Notice(NamedTuple):
    number: int
    gm: str
    briefing: Briefing
    rate: Rate


class Candidate(NamedTuple):
    badge: Badge
    # What the briefing rules out about them, and how their level compares with its rating.
    barred: tuple[str, ...]
    warning: str
    chosen: bool


class PlaceView(NamedTuple):
    """One player's place in the party."""

    adventure: int
    person: Person
    roster: tuple[Candidate, ...]
    sent: Candidate | None
    # They have said that they send nobody.
    stays_home: bool
    waived: bool
    duties: tuple[DutyFacts, ...]
    # For each duty, the colleagues' duties that it clashes with.
    clashes: tuple[tuple[str, ...], ...]
    advance: int | None
    carried: int

    @property
    def undecided(self) -> bool:
        return self.sent is None and not self.stays_home


class Offer(NamedTuple):
    """A card that nobody holds."""

    number: int
    name: str
    paid_if: str
    bonus: int
    ask_first: bool


class Step(NamedTuple):
    adventure: int
    # "wait", "deal", "advance" or "depart".
    step: str
    absent: tuple[str, ...]
    advance: int
    why_not: str | None


def _candidate(
    facts: Facts, context: ViewContext, adventure: AdventureFacts, number: int
) -> Candidate:
    sheet, rating = facts.characters[number].sheet, adventure.briefing.rating
    return Candidate(
        badges.badges(facts, context)[number],
        adventure.briefing.objections_to(sheet),
        f"Level {sheet.level}, on a job for level {rating}"
        if abs(sheet.level - rating) > 1
        else "",
        adventure.outing(number) is not None,
    )


def _clashes(facts: Facts, adventure: AdventureFacts, duty: DutyFacts) -> tuple[str, ...]:
    card = facts.responsibilities.card(duty.card)
    rivals = card.clashes if card else ()
    return tuple(other.name for other in adventure.duties.values() if other.card in rivals)


def _place(facts: Facts, context: ViewContext, adventure: AdventureFacts, seat: int) -> PlaceView:
    roster = tuple(_candidate(facts, context, adventure, c.number) for c in facts.rosters[seat])
    outing = party.sent_by(facts, adventure, seat) or Outing(0, 0, None, None, False, "", ())
    return PlaceView(
        adventure.number,
        context.party.seated[seat],
        roster,
        next((each for each in roster if each.chosen), None),
        seat in adventure.staying_home,
        outing.waived,
        outing.duties,
        tuple(_clashes(facts, adventure, duty) for duty in outing.duties),
        outing.advance,
        party.carried(facts, outing),
    )


def offers(facts: Facts, adventure: AdventureFacts) -> tuple[Offer, ...]:
    held = {duty.card for duty in adventure.duties.values()}
    bonus = adventure.briefing.rate(facts.pay).bonus
    return tuple(
        Offer(card.number, card.name, card.paid_if, card.pays(bonus), card.ask_first)
        for card in facts.responsibilities.cards
        if card.number not in held
    )


def _step(facts: Facts, adventure: AdventureFacts, places: tuple[PlaceView, ...]) -> Step:
    outings = adventure.party
    if not outings:
        step = "wait"
    elif not all(outing.duties for outing in outings):
        step = "deal"
    else:
        step = "advance" if any(outing.advance is None for outing in outings) else "depart"
    absent = tuple(place.person.name for place in places if place.undecided)
    advance = adventure.briefing.rate(facts.pay).advance
    return Step(adventure.number, step, absent, advance, field.unready(facts, adventure))


def amending(facts: Facts, adventure: AdventureFacts) -> Leaf:
    view = (adventure.number, adventure.briefing, departures(adventure.briefing, facts))
    return Leaf("guild-amend", "guild/adventure/arranging.html:amend", view)


def _gm_panels(
    facts: Facts, adventure: AdventureFacts, places: tuple[PlaceView, ...]
) -> tuple[Panel, ...]:
    going, rate = tuple(each for each in places if each.sent), adventure.briefing.rate(facts.pay)
    duties = (adventure.number, going, offers(facts, adventure), rate.bonus)
    terms: tuple[Region, ...] = (
        Leaf(
            "guild-advances",
            "guild/adventure/arranging.html:advances",
            (adventure.number, going, rate),
        ),
        amending(facts, adventure),
        Leaf("guild-withdraw", "guild/adventure/arranging.html:withdraw", adventure.number),
    )
    handing_out = Leaf("guild-handing-out", "guild/adventure/arranging.html:duties", duties)
    return (
        Panel("guild-duties", "Responsibilities", (handing_out,)),
        Panel("guild-terms", "Advances and terms", terms),
    )


def layout(snapshot: Snapshot, context: ViewContext, adventure: AdventureFacts) -> Layout:
    facts, viewer = facts_of(snapshot), context.viewer
    seats = party.from_the_left(context.party, adventure.gm)
    places = context.once(
        "guild-places",
        (facts, context.party),
        lambda: tuple(_place(facts, context, adventure, seat) for seat in seats),
    )
    rate, gm = adventure.briefing.rate(facts.pay), context.party.name(adventure.gm)
    notice = Notice(adventure.number, gm, adventure.briefing, rate)
    posted = Leaf("guild-notice", "guild/adventure/briefing.html:notice", notice)
    own = None if viewer.is_gm else next((p for p in places if p.person.seat == viewer.seat), None)
    cards = tuple(
        Leaf(
            f"guild-place-{each.person.seat}",
            "guild/adventure/briefing.html:place",
            (each, viewer.is_gm),
        )
        for each in places
        if each is not own
    )
    others = Stack("guild-party", cards, "guild-party")
    business = open_motions(snapshot, context) + draft.offer(snapshot, context)
    if viewer.is_gm:
        step = Leaf(
            "guild-step", "guild/adventure/briefing.html:step", _step(facts, adventure, places)
        )
        return Layout(
            (posted, *business, others), dock=(step,), panels=_gm_panels(facts, adventure, places)
        )
    if own is None:
        return Layout((posted, others, *business))
    mine = Leaf("guild-own-place", "guild/adventure/briefing.html:own", (own, context.base))
    on_offer = (adventure.number, own.sent and own.sent.badge.number, offers(facts, adventure))
    volunteer = Leaf("guild-offers", "guild/adventure/briefing.html:volunteer", on_offer)
    return Layout(
        (posted, mine, *business, *badges.naming(facts, context), others),
        panels=(Panel("guild-volunteer", "Volunteer", (volunteer,)),),
        my_turn=own.undecided,
    )
