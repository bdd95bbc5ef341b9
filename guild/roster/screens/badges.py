"""Characters and members at a glance."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from guild.campaign.selectors.state import CharacterFacts, Facts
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
    base: str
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


def badges(facts: Facts, context: ViewContext) -> dict[int, Badge]:
    return context.once(
        "guild-badges", facts, lambda: {n: badge(facts, c) for n, c in facts.characters.items()}
    )


def roster_view(facts: Facts, context: ViewContext, person: Person, note: str = "") -> RosterView:
    known = badges(facts, context)
    return RosterView(
        "" if context.viewer.is_screen else context.base,
        person,
        person.seat in context.online,
        note,
        tuple(known[each.number] for each in facts.rosters[person.seat]),
        facts.room(person.seat) if facts.founded else 0,
        facts.balance(accounts.trust(person.seat)),
    )


def cast(facts: Facts, context: ViewContext) -> tuple[Region, ...]:
    due = facts.waiting(context.party)[0] if facts.phase in ("founding", "downtime") else None
    return tuple(
        Leaf(
            f"guild-member-{person.seat}",
            "guild/roster/badges.html:member",
            roster_view(facts, context, person, "next GM" if person.seat == due else ""),
        )
        for person in context.party.ring
    )


def card(facts: Facts, context: ViewContext, character: CharacterFacts) -> Leaf:
    sheet = character.sheet
    health = context.once(("guild-vitals", character.number), sheet, lambda: vitals(Numbers(sheet)))
    base = "" if context.viewer.is_screen else context.base
    own = character.seat == context.viewer.seat
    view = CharacterCard(base, badges(facts, context)[character.number], health, own)
    return Leaf(f"guild-character-{character.number}", "guild/roster/badges.html:character", view)


def naming_view(facts: Facts, context: ViewContext, character: CharacterFacts) -> NamingView:
    taken = {each.name for each in facts.characters.values()}
    fresh = tuple(name for name in suggested_names(character.number) if name not in taken)
    return NamingView(context.base, badge(facts, character), fresh)


def naming(facts: Facts, context: ViewContext) -> tuple[Region, ...]:
    """Ask about the viewer's first unnamed rookie. After a payout the rolled name has stuck."""
    for character in facts.rosters.get(context.viewer.seat or 0, ()):
        if not character.named and character.joined == facts.downtime:
            view = naming_view(facts, context, character)
            return (
                Leaf(f"guild-naming-{character.number}", "guild/roster/badges.html:naming", view),
            )
    return ()
