"""Copying in a paper campaign: each player's characters, and the chair's list of what is left."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.engine.people import Party, Person, Viewer
from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.text import count, listing
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.campaign.actions.catching_up import MOST_PAPER_ADVENTURES, Abandon, Finish, awaited
from guild.campaign.rules.copying import Copying
from guild.campaign.rules.phases import BETWEEN_ADVENTURES
from guild.campaign.screens import charter
from guild.campaign.selectors import loading
from guild.campaign.selectors.state import CharacterState, GuildState, guild_of
from guild.headquarters.screens import opening
from guild.models import Character
from guild.roster.actions.paper import is_fresh
from guild.roster.actions.striking_off import striking_error
from guild.roster.rules.fates import DEPARTURES
from guild.roster.screens import badges
from guild.roster.screens.badges import Badge

_TEMPLATE = "guild/campaign/catching_up.html"
MOST_GONE = 100


class Copied(NamedTuple):
    base: str
    badge: Badge
    # To check against the paper.
    armour: int
    max_hp: int
    departure: str
    remarks: tuple[str, ...]
    may_change: bool
    may_strike: bool


class Own(NamedTuple):
    base: str
    has_some: bool
    done: bool
    is_chair: bool


class MemberRow(NamedTuple):
    # Empty for all but the chair, who can enter characters for anybody.
    base: str
    person: Person
    online: bool
    characters: tuple[Badge, ...]
    done: bool
    is_viewer: bool


class Step(NamedTuple):
    number: int
    title: str
    # What has been entered so far, or else what to enter.
    text: str
    done: bool


class Ending(NamedTuple):
    base: str
    # None once jobs have been played here.
    adventures: int | None
    most: int
    next_gm: str
    notes: tuple[str, ...]
    # Those from a Session Zero that the group did not want.
    rookies: tuple[int, ...]
    may_abandon: bool


class Invitation(NamedTuple):
    base: str
    # The viewer may have characters on paper.
    own: bool
    awaited: tuple[Person, ...]


class Over(NamedTuple):
    base: str
    from_paper: bool


def _card(guild: GuildState, context: ViewContext, character: CharacterState) -> Leaf:
    numbers = character.numbers
    view = Copied(
        context.base,
        badges.badge(guild, character),
        numbers.armour_class,
        numbers.max_hp,
        DEPARTURES.get(character.sheet.fate, ""),
        character.remarks,
        is_fresh(guild, character),
        striking_error(guild, context.viewer, character) is None,
    )
    return Leaf(f"guild-copied-{character.number}", f"{_TEMPLATE}:copied", view)


def _own(
    guild: GuildState, context: ViewContext, seat: int, gone: tuple[CharacterState, ...]
) -> tuple[Region, ...]:
    cards = tuple(_card(guild, context, each) for each in (*guild.rosters[seat], *gone))
    done = guild.member(seat).copying == Copying.DONE
    view = Own(context.base, bool(cards), done, context.viewer.is_gm)
    return Stack("guild-copied", cards, "paper-parts"), Leaf("guild-copy", f"{_TEMPLATE}:own", view)


def _members(guild: GuildState, context: ViewContext) -> tuple[Region, ...]:
    known, viewer = badges.sheets_and_badges(guild), context.viewer
    return tuple(
        Leaf(
            f"guild-copying-{person.seat}",
            f"{_TEMPLATE}:member",
            MemberRow(
                context.base if viewer.is_gm else "",
                person,
                person.seat in context.online,
                tuple(badge for _, badge in known[person.seat]),
                guild.member(person.seat).copying == Copying.DONE,
                person.seat == viewer.seat,
            ),
        )
        for person in context.party.ring
    )


def _consequences(guild: GuildState, party: Party) -> Iterator[str]:
    """What the rules will make of the guild as it stands."""
    sizes = {person: len(guild.rosters[person.seat]) for person in party.ring}
    if over := listing(each.name for each, size in sizes.items() if size > guild.roster_size):
        yield f"A roster holds {guild.roster_size}. Over that, and keeping them all: {over}."
    if free := sum(guild.room(each.seat) for each, size in sizes.items() if size):
        yield (
            f"A roster holds {guild.roster_size}, so a draft will be offered for "
            f"{count(free, 'free place')}. If none is owed, change the size in the charter."
        )
    cap = guild.house.benefits.level_cap
    if (best := max((each.sheet.level for each in guild.living(party)), default=0)) > cap:
        yield f"The rooms ticked train to level {cap}, and somebody is level {best}. They keep it."


def _step(view: Step, regions: tuple[Region, ...], *, is_open: bool = False) -> Stack:
    key = f"guild-step-{view.number}"
    parts = (Leaf(f"{key}-title", f"{_TEMPLATE}:step", view),)
    summary = Stack(f"{key}-summary", parts, tag="summary")
    body = Stack(f"{key}-body", regions, "column")
    return Stack(
        key, (summary, body), "card guild-catch-up-step", "details", (("open", ""),) * is_open
    )


def _checklist(snapshot: Snapshot, context: ViewContext, own: tuple[Region, ...]) -> Layout:
    guild, party = guild_of(snapshot), context.party
    living, (rooms, balances) = guild.living(party), opening.progress(guild)
    waiting = listing(map(party.name, awaited(guild, party)))
    so_far = f"{count(len(living), 'character')}. " * bool(living)
    gms = ", ".join(map(party.name, guild.waiting(party)))
    rookies = (each.number for each in living if not each.from_paper and guild.adventure is None)
    ending = Ending(
        context.base,
        None if guild.adventure else guild.paper_adventures,
        MOST_PAPER_ADVENTURES,
        party.name(guild.waiting(party)[0]),
        tuple(_consequences(guild, party)),
        () if guild.from_paper else tuple(rookies),
        Abandon.why_not(snapshot, context.viewer) is None,
    )
    characters = Step(
        1,
        "Characters",
        so_far + (f"Waiting for {waiting}." if waiting else "Everyone is done."),
        not waiting,
    )
    stage = (
        _step(characters, own, is_open=guild.member(party.chair).copying != Copying.DONE),
        _step(
            Step(2, "Rooms", rooms or "Tick those already built.", bool(rooms)),
            opening.rooms(snapshot, context),
        ),
        _step(
            Step(3, "Balances", balances or "The Guild’s points, and the purses.", bool(balances)),
            opening.balances(snapshot, context),
        ),
        _step(
            Step(
                4, "Charter", f"Rosters of {guild.roster_size}. GMs, from the next: {gms}.", False
            ),
            (charter.terms(snapshot, context),),
        ),
        Leaf("guild-loose-ends", f"{_TEMPLATE}:loose_ends", ending),
    )
    finish = Leaf("guild-caught-up", f"{_TEMPLATE}:ending", ending)
    return Layout(stage, _members(guild, context), (finish,), gathering=True)


def layout(
    snapshot: Snapshot, context: ViewContext, gone: tuple[CharacterState, ...] = ()
) -> Layout:
    guild, seat = guild_of(snapshot), context.viewer.seat
    heading = Leaf("guild-catching-up", f"{_TEMPLATE}:heading", context.viewer.is_screen)
    if seat is None:
        everyone = Stack("guild-copying", _members(guild, context), "grid")
        return Layout((heading, everyone), gathering=True)
    own = _own(guild, context, seat, gone)
    if Finish.why_not(snapshot, context.viewer) is None:
        return _checklist(snapshot, context, own)
    return Layout((heading, *own), _members(guild, context) * guild.catching_up)


def invitation(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    """For a member who missed the evening, and for the chair about those with no phone."""
    guild, viewer = guild_of(snapshot), context.viewer
    if viewer.seat is None or guild.catching_up or not guild.from_paper:
        return ()
    if viewer.is_gm and guild.phase not in BETWEEN_ADVENTURES:
        return ()
    others = (each for each in context.party.ring if viewer.is_gm and each.seat != viewer.seat)
    late = tuple(each for each in others if guild.member(each.seat).copying == Copying.AWAITED)
    if not (late or guild.may_copy(viewer.seat)):
        return ()
    view = Invitation(context.base, guild.may_copy(viewer.seat), late)
    return (Leaf("guild-still-on-paper", f"{_TEMPLATE}:invitation", view),)


def _fetch(
    snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]
) -> tuple[CharacterState, ...]:
    """The viewer's dead and retired, whom the snapshot lacks."""
    own = Character.objects.filter(guild=guild_of(snapshot).id, seat=viewer.seat or 0)
    gone = own.filter(from_paper=True, left__isnull=False).order_by("number")
    return tuple(loading.characters(gone[:MOST_GONE]).values())


def _page(snapshot: Snapshot, context: ViewContext, gone: tuple[CharacterState, ...]) -> Layout:
    guild, seat = guild_of(snapshot), context.viewer.seat
    if guild.catching_up or (seat is not None and guild.may_copy(seat)):
        return Layout(charter.introduction(context)).beside(layout(snapshot, context, gone))
    # Whoever was on this page when the chair finished goes on to the table from here.
    over = Leaf(
        "guild-all-in", f"{_TEMPLATE}:over", Over(badges.link_base(context), guild.from_paper)
    )
    return Layout((over, *invitation(snapshot, context)))


CATCH_UP = Page("catch-up", "From paper", _page, _fetch, kind=KEY)
