"""Each player's place in the party, and the Responsibilities that are still free."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person
from guild.adventure.actions.party import carried, from_the_left
from guild.adventure.rules.briefing import Briefing
from guild.campaign.selectors.state import AdventureState, GuildState, Outing, ResponsibilityState
from guild.fifth_edition.model import Sheet
from guild.roster.screens import badges
from guild.roster.screens.badges import Badge

_NOBODY = Outing(0, 0, None, None, False, "", ())


class Candidate(NamedTuple):
    badge: Badge
    # What the briefing rules out about them, and how their level compares with its rating.
    barred: tuple[str, ...]
    warning: str
    chosen: bool


class HeldResponsibility(NamedTuple):
    responsibility: ResponsibilityState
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
    responsibilities: tuple[HeldResponsibility, ...]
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


def _candidate(sheet: Sheet, badge: Badge, briefing: Briefing, chosen: bool) -> Candidate:
    rating = briefing.rating
    mismatched = abs(sheet.level - rating) > 1
    return Candidate(
        badge,
        briefing.objections_to(sheet),
        f"Level {sheet.level}, on a job for level {rating}" if mismatched else "",
        chosen,
    )


@memoised
def _candidates(
    seat: int, roster: list[tuple[Sheet, Badge]], briefing: Briefing, going: tuple[int]
) -> tuple[Candidate, ...]:
    """`seat` gives each roster a result of its own in the cache."""
    return tuple(
        _candidate(sheet, badge, briefing, badge.number in going) for sheet, badge in roster
    )


def _held(
    guild: GuildState, others: Iterable[ResponsibilityState], responsibility: ResponsibilityState
) -> HeldResponsibility:
    card = guild.responsibilities.card(responsibility.card)
    rivals = card.clashes if card else ()
    return HeldResponsibility(
        responsibility, tuple(other.name for other in others if other.card in rivals)
    )


def _place(
    guild: GuildState,
    adventure: AdventureState,
    person: Person,
    outing: Outing,
    handed_out: Iterable[ResponsibilityState],
) -> PlaceView:
    sheets = badges.sheets_and_badges(guild)[person.seat]
    roster = _candidates(person.seat, sheets, adventure.briefing, (outing.character,))
    return PlaceView(
        adventure.number,
        person,
        roster,
        next((each for each in roster if each.chosen), None),
        person.seat in adventure.staying_home,
        outing.waived,
        tuple(_held(guild, handed_out, each) for each in outing.responsibilities),
        outing.advance,
        carried(guild, outing),
    )


@memoised
def place_views(
    guild: GuildState, adventure: AdventureState, party: Party
) -> tuple[PlaceView, ...]:
    outings = {guild.characters[each.character].seat: each for each in reversed(adventure.party)}
    handed_out = adventure.responsibilities.values()
    return tuple(
        _place(guild, adventure, party.seated[seat], outings.get(seat, _NOBODY), handed_out)
        for seat in from_the_left(party, adventure.gm)
    )


@memoised
def free_cards(guild: GuildState, adventure: AdventureState) -> tuple[FreeCard, ...]:
    held = {responsibility.card for responsibility in adventure.responsibilities.values()}
    bonus = adventure.briefing.rate(guild.pay).bonus
    return tuple(
        FreeCard(card.number, card.name, card.paid_if, card.pays(bonus), card.ask_first)
        for card in guild.responsibilities.cards
        if card.number not in held
    )
