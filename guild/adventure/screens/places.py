"""Each player's place in the party, and the Responsibilities that are still free."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person
from guild.adventure.actions.party import carried, from_the_left, sent_by
from guild.campaign.selectors.state import AdventureFacts, DutyFacts, Facts, Outing
from guild.roster.screens import badges
from guild.roster.screens.badges import Badge


class Candidate(NamedTuple):
    badge: Badge
    # What the briefing rules out about them, and how their level compares with its rating.
    barred: tuple[str, ...]
    warning: str
    chosen: bool


class HeldDuty(NamedTuple):
    duty: DutyFacts
    # The names of the colleagues' Responsibilities that it clashes with.
    clashes: tuple[str, ...]


class PlaceView(NamedTuple):
    """One player's place in the party."""

    adventure: int
    person: Person
    roster: tuple[Candidate, ...]
    sent: Candidate | None
    # They have said that they send nobody.
    stays_home: bool
    waived: bool
    duties: tuple[HeldDuty, ...]
    advance: int | None
    carried: int

    @property
    def undecided(self) -> bool:
        return self.sent is None and not self.stays_home


class FreeCard(NamedTuple):
    """A Responsibility that nobody holds."""

    number: int
    name: str
    paid_if: str
    bonus: int
    ask_first: bool


def _candidate(facts: Facts, adventure: AdventureFacts, number: int) -> Candidate:
    sheet, rating = facts.characters[number].sheet, adventure.briefing.rating
    mismatched = abs(sheet.level - rating) > 1
    return Candidate(
        badges.badges(facts)[number],
        adventure.briefing.objections_to(sheet),
        f"Level {sheet.level}, on a job for level {rating}" if mismatched else "",
        adventure.outing(number) is not None,
    )


def _held(facts: Facts, adventure: AdventureFacts, duty: DutyFacts) -> HeldDuty:
    card = facts.responsibilities.card(duty.card)
    rivals = card.clashes if card else ()
    others = adventure.duties.values()
    return HeldDuty(duty, tuple(other.name for other in others if other.card in rivals))


def _place(facts: Facts, adventure: AdventureFacts, person: Person) -> PlaceView:
    roster = tuple(_candidate(facts, adventure, c.number) for c in facts.rosters[person.seat])
    outing = sent_by(facts, adventure, person.seat) or Outing(0, 0, None, None, False, "", ())
    return PlaceView(
        adventure.number,
        person,
        roster,
        next((each for each in roster if each.chosen), None),
        person.seat in adventure.staying_home,
        outing.waived,
        tuple(_held(facts, adventure, duty) for duty in outing.duties),
        outing.advance,
        carried(facts, outing),
    )


@memoised
def place_views(facts: Facts, adventure: AdventureFacts, party: Party) -> tuple[PlaceView, ...]:
    seats = from_the_left(party, adventure.gm)
    return tuple(_place(facts, adventure, party.seated[seat]) for seat in seats)


@memoised
def free_cards(facts: Facts, adventure: AdventureFacts) -> tuple[FreeCard, ...]:
    held = {duty.card for duty in adventure.duties.values()}
    bonus = adventure.briefing.rate(facts.pay).bonus
    return tuple(
        FreeCard(card.number, card.name, card.paid_if, card.pays(bonus), card.ask_first)
        for card in facts.responsibilities.cards
        if card.number not in held
    )
