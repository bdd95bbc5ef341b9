"""Characters and members at a glance."""

from typing import NamedTuple, TypeAlias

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

# Beside the stage, all the members share this many rows. The Rosters page has everyone.
MOST_AT_A_GLANCE = 72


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
    more: int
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


Badged: TypeAlias = list[tuple[Sheet, Badge]]


@by_identity
def _badge(sheet: Sheet, number: int, tokens: int, away: bool) -> Badge:
    calling, identity = sheet.careers[0].facts.name, f"{sheet.ancestry} {sheet.calling}"
    return Badge(number, sheet.name, calling, identity, sheet.level, tokens, away)


def badge(guild: GuildState, character: CharacterState) -> Badge:
    number = character.number
    return _badge(character.sheet, number, guild.tokens(number), guild.away(number))


@memoised
def _roster(
    seat: int, roster: tuple[CharacterState, ...], tokens: list[int | None], away: set[int]
) -> Badged:
    """`seat` gives each roster a result of its own in the cache."""
    return [
        (each.sheet, _badge(each.sheet, each.number, saved or 0, each.number in away))
        for each, saved in zip(roster, tokens, strict=True)
    ]


@memoised
def _rosters(
    rosters: dict[int, tuple[CharacterState, ...]], balances: dict[str, int], away: frozenset[int]
) -> dict[int, Badged]:
    found = {}
    for seat, roster in rosters.items():
        numbers = [each.number for each in roster]
        tokens = [balances.get(accounts.purse(number)) for number in numbers]
        found[seat] = _roster(seat, roster, tokens, {*numbers} & away)
    return found


def sheets_and_badges(guild: GuildState) -> dict[int, Badged]:
    """By seat. What is memoised on one roster's outlasts a change to any other."""
    return _rosters(guild.rosters, guild.balances, guild.afield)


def link_base(context: ViewContext) -> str:
    """The start of every link; or nothing on the shared screen, which has no links."""
    return "" if context.viewer.is_screen else context.base


def roster_view(
    guild: GuildState,
    person: Person,
    online: frozenset[int],
    note: str = "",
    most: int = MOST_AT_A_GLANCE,
) -> RosterView:
    """With the first of their characters, up to `most`."""
    roster = sheets_and_badges(guild)[person.seat]
    # "And 1 more" would take as much room as that one.
    shown = roster if len(roster) <= most + 1 else roster[:most]
    return RosterView(
        person,
        person.seat in online,
        note,
        tuple([badge for _, badge in shown]),
        len(roster) - len(shown),
        guild.room(person.seat) if guild.founded else 0,
        guild.balance(accounts.trust(person.seat)),
    )


@memoised
def cast(guild: GuildState, party: Party, online: frozenset[int]) -> tuple[Region, ...]:
    due = guild.waiting(party)[0] if guild.phase in BETWEEN_ADVENTURES else None
    most = MOST_AT_A_GLANCE // len(party.ring)
    return tuple(
        Leaf(
            f"guild-member-{person.seat}",
            "guild/roster/badges.html:member",
            roster_view(guild, person, online, "next GM" if person.seat == due else "", most),
        )
        for person in party.ring
    )


@by_identity
def _vitals_of(sheet: Sheet) -> Vitals:
    return vitals(numbers_of(sheet))


@memoised
def _cards(seat: int, own: bool, base: str, roster: Badged) -> tuple[Region, ...]:
    """`seat` gives each roster a result of its own in the cache."""
    return tuple(
        Leaf(
            f"guild-character-{shown.number}",
            "guild/roster/badges.html:character",
            CharacterCard(base, shown, _vitals_of(sheet), own),
        )
        for sheet, shown in roster
    )


def cards(guild: GuildState, context: ViewContext, seat: int) -> tuple[Region, ...]:
    own = seat == context.viewer.seat
    return _cards(seat, own, link_base(context), sheets_and_badges(guild)[seat])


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
