"""Characters and members at a glance."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Party, Person
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from guild.campaign.rules.phases import BETWEEN_ADVENTURES
from guild.campaign.selectors.sharing import by_identity
from guild.campaign.selectors.state import CharacterState, GuildState, numbers_of
from guild.fifth_edition.model import Sheet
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


@by_identity
def _badge(sheet: Sheet, number: int, tokens: int, away: bool) -> Badge:
    calling, identity = sheet.careers[0].facts.name, f"{sheet.ancestry} {sheet.calling}"
    return Badge(number, sheet.name, calling, identity, sheet.level, tokens, away)


def badge(guild: GuildState, character: CharacterState) -> Badge:
    number = character.number
    return _badge(character.sheet, number, guild.tokens(number), guild.away(number))


@memoised
def badges(guild: GuildState) -> dict[int, Badge]:
    return {number: badge(guild, each) for number, each in guild.characters.items()}


def link_base(context: ViewContext) -> str:
    """The start of every link; or nothing on the shared screen, which has no links."""
    return "" if context.viewer.is_screen else context.base


def roster_view(
    guild: GuildState, person: Person, online: frozenset[int], note: str = ""
) -> RosterView:
    known = badges(guild)
    return RosterView(
        person,
        person.seat in online,
        note,
        tuple(known[each.number] for each in guild.rosters[person.seat]),
        guild.room(person.seat) if guild.founded else 0,
        guild.balance(accounts.trust(person.seat)),
    )


@memoised
def cast(guild: GuildState, party: Party, online: frozenset[int]) -> tuple[Region, ...]:
    due = guild.waiting(party)[0] if guild.phase in BETWEEN_ADVENTURES else None
    return tuple(
        Leaf(
            f"guild-member-{person.seat}",
            "guild/roster/badges.html:member",
            roster_view(guild, person, online, "next GM" if person.seat == due else ""),
        )
        for person in party.ring
    )


@by_identity
def _vitals_of(sheet: Sheet) -> Vitals:
    return vitals(numbers_of(sheet))


@memoised
def _cards(
    seat: int, own: bool, base: str, roster: list[tuple[Sheet, Badge]]
) -> tuple[Region, ...]:
    """`seat` gives each roster a result of its own in the cache."""
    return tuple(
        Leaf(
            f"guild-character-{shown.number}",
            "guild/roster/badges.html:character",
            CharacterCard(base, shown, _vitals_of(sheet), own),
        )
        for sheet, shown in roster
    )


def sheets_and_badges(guild: GuildState, seat: int) -> list[tuple[Sheet, Badge]]:
    """Of one roster. What is memoised on these outlasts a change to any other."""
    known = badges(guild)
    return [(each.sheet, known[each.number]) for each in guild.rosters[seat]]


def cards(guild: GuildState, context: ViewContext, seat: int) -> tuple[Region, ...]:
    own = seat == context.viewer.seat
    return _cards(seat, own, link_base(context), sheets_and_badges(guild, seat))


def naming_view(guild: GuildState, context: ViewContext, character: CharacterState) -> NamingView:
    taken = {each.name for each in guild.characters.values()}
    fresh = tuple(name for name in suggested_names(character.number) if name not in taken)
    return NamingView(context.base, badge(guild, character), fresh)


def naming(guild: GuildState, context: ViewContext) -> tuple[Region, ...]:
    """Ask about the viewer's first unnamed rookie. After a payout, the rolled name stays."""
    for character in guild.rosters.get(context.viewer.seat or 0, ()):
        if not character.named and character.joined == guild.downtime:
            view = naming_view(guild, context, character)
            return (
                Leaf(f"guild-naming-{character.number}", "guild/roster/badges.html:naming", view),
            )
    return ()
