"""Characters and members at a glance."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from guild.campaign.rules.phases import BETWEEN_ADVENTURES
from guild.campaign.selectors.state import CharacterFacts, Facts
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.ledger.rules import accounts
from guild.roster.rules.rookies import suggested_names
from guild.sheet.screens.parts import Vitals, vitals


class Badge(NamedTuple):
    number: int
    name: str
    # The first class, which gives the emblem.
    calling: str
    # "Hill Dwarf Fighter 3".
    identity: str
    level: int
    tokens: int
    away: bool


class RosterView(NamedTuple):
    person: Person
    online: bool
    note: str
    characters: tuple[Badge, ...]
    room: int
    in_trust: int


class CharacterCard(NamedTuple):
    base: str
    badge: Badge
    vitals: Vitals
    # Its player is looking, and may spend.
    own: bool


class NamingView(NamedTuple):
    base: str
    badge: Badge
    suggestions: tuple[str, ...]


def badge(facts: Facts, character: CharacterFacts) -> Badge:
    sheet, number = character.sheet, character.number
    calling, identity = sheet.careers[0].facts.name, f"{sheet.ancestry} {sheet.calling}"
    return Badge(
        number, sheet.name, calling, identity, sheet.level, facts.tokens(number), facts.away(number)
    )


@memoised
def badges(facts: Facts) -> dict[int, Badge]:
    return {number: badge(facts, each) for number, each in facts.characters.items()}


def link_base(context: ViewContext) -> str:
    """The start of every link; or nothing on the shared screen, which has no links."""
    return "" if context.viewer.is_screen else context.base


def roster_view(facts: Facts, person: Person, online: frozenset[int], note: str = "") -> RosterView:
    known = badges(facts)
    return RosterView(
        person,
        person.seat in online,
        note,
        tuple(known[each.number] for each in facts.rosters[person.seat]),
        facts.room(person.seat) if facts.founded else 0,
        facts.balance(accounts.trust(person.seat)),
    )


@memoised
def cast(facts: Facts, party: Party, online: frozenset[int]) -> tuple[Region, ...]:
    due = facts.waiting(party)[0] if facts.phase in BETWEEN_ADVENTURES else None
    return tuple(
        Leaf(
            f"guild-member-{person.seat}",
            "guild/roster/badges.html:member",
            roster_view(facts, person, online, "next GM" if person.seat == due else ""),
        )
        for person in party.ring
    )


@memoised
def _vitals(number: int, sheet: Sheet) -> Vitals:
    """`number` gives each character a result of their own in the cache."""
    return vitals(Numbers(sheet))


def card(facts: Facts, context: ViewContext, character: CharacterFacts) -> Leaf:
    number, own = character.number, character.seat == context.viewer.seat
    health = _vitals(number, character.sheet)
    view = CharacterCard(link_base(context), badges(facts)[number], health, own)
    return Leaf(f"guild-character-{number}", "guild/roster/badges.html:character", view)


def naming_view(facts: Facts, context: ViewContext, character: CharacterFacts) -> NamingView:
    taken = {each.name for each in facts.characters.values()}
    fresh = tuple(name for name in suggested_names(character.number) if name not in taken)
    return NamingView(context.base, badge(facts, character), fresh)


def naming(facts: Facts, context: ViewContext) -> tuple[Region, ...]:
    """Ask about the viewer's first unnamed rookie. After a payout, the rolled name stays."""
    for character in facts.rosters.get(context.viewer.seat or 0, ()):
        if not character.named and character.joined == facts.downtime:
            view = naming_view(facts, context, character)
            return (
                Leaf(f"guild-naming-{character.number}", "guild/roster/badges.html:naming", view),
            )
    return ()
