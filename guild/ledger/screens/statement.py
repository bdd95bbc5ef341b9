"""A page of the ledger, for one holder or for everyone."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.people import Party, Viewer
from games.engine.regions import Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.campaign.screens.options import Option, options
from guild.campaign.selectors import loading
from guild.campaign.selectors.names import PastNames
from guild.campaign.selectors.state import GuildState, guild_of
from guild.headquarters.screens.tabs import Query, link, number_in
from guild.ledger.actions.corrections import SetBalance
from guild.ledger.rules import accounts, statements
from guild.ledger.rules.accounts import unit_of
from guild.ledger.rules.kinds import Topic
from guild.ledger.screens.balances import CorrectLink, correction
from guild.ledger.selectors import history
from guild.ledger.selectors.history import Booking, Filters
from guild.roster.rules.fates import DEPARTURES

PAGE = 25

_PLAIN = {
    accounts.TREASURY: "The treasury",
    accounts.CLIENTS: "The client",
    accounts.POINTS: "The Guild",
    accounts.WORKS: "Building works",
}


class Amount(NamedTuple):
    amount: int
    unit: str
    # False if it only moved between the holder's own accounts.
    signed: bool = True


class TransferRow(NamedTuple):
    source: str
    target: str
    amount: str
    memo: str


class Row(NamedTuple):
    number: int
    adventure: int
    reason: str
    amounts: tuple[Amount, ...]
    # None where it would be in another unit than the amounts.
    balance: int | None
    reversed_by: int | None
    transfers: tuple[TransferRow, ...]
    # It was brought from a paper campaign, and not earned.
    opening: bool


class StatementView(NamedTuple):
    title: str
    rows: tuple[Row, ...]
    newest: str
    older: str


class FiltersView(NamedTuple):
    holders: tuple[Option, ...]
    holder: str
    topics: tuple[Option, ...]
    topic: str
    adventure: int | None
    download: str


def filters_in(query: Query) -> Filters:
    character, topic = number_in(query, "character"), query.get("topic", "")
    holder = accounts.POINTS if query.get("character") == accounts.POINTS else statements.ALL
    return Filters(
        holder if character is None else accounts.purse(character),
        topic if topic in statements.TOPICS else "",
        number_in(query, "adventure"),
    )


class AccountNames:
    """What each account of some bookings was called when it was booked."""

    def __init__(self, guild_id: int, party: Party, bookings: Sequence[Booking]) -> None:
        moved = (movement for each in bookings for movement in each.movements)
        used = {accounts.parts(name) for each in moved for name in (each.source, each.target)}
        numbers = {number for kind, number in used if kind in ("purse", "pocket")}
        self._today = loading.names_of(guild_id, numbers)
        self._past = PastNames(guild_id, party, (each.entry for each in bookings), numbers)

    def of(self, account: str, booking: Booking) -> str:
        if booking.topic == Topic.OPENING and account in accounts.SOURCES:
            return "The paper campaign"
        if account in _PLAIN:
            return _PLAIN[account]
        kind, number = accounts.parts(account)
        if kind == "trust":
            return f"In trust for {self._past.player(number, booking.entry)}"
        today = self._today.get(number, "A rookie who never joined")
        name = self._past.character(number, booking.entry, today)
        return name if kind == "purse" else f"{name}, on the job"


def concerning(holder: str, booking: Booking) -> list[accounts.Movement]:
    own = set(statements.accounts_of(holder))
    return [m for m in booking.movements if holder == statements.ALL or own & {m.source, m.target}]


def _amounts(booking: Booking, holder: str) -> tuple[Amount, ...]:
    """What a row shows. Everyone's statement sums tokens, but also shows points and gifts."""
    own = Amount(booking.change, unit_of(holder))
    moved = concerning(holder, booking)
    points = Amount(accounts.net(moved)[accounts.POINTS] if holder == statements.ALL else 0, "UP")
    # Reputation goes without saying when it moves with the points.
    fame = Amount(0 if points.amount else -accounts.net(moved)[accounts.CLIENTS], "reputation")
    shown = (own, points, fame) if holder == statements.ALL else (own,)
    changed = tuple(each for each in shown if each.amount)
    gains = accounts.net(each for each in moved if unit_of(each.source) == own.unit)
    within = Amount(sum((+gains).values()), own.unit, signed=False)
    return changed or ((within,) if within.amount else ())


def _row(booking: Booking, holder: str, names: AccountNames) -> Row:
    transfers = tuple(
        TransferRow(
            names.of(source, booking), names.of(target, booking), f"{n:,} {unit_of(source)}", memo
        )
        for source, target, n, memo in concerning(holder, booking)
    )
    amounts = _amounts(booking, holder)
    other_unit = bool(amounts) and all(each.unit != unit_of(holder) for each in amounts)
    return Row(
        booking.number,
        booking.adventure,
        booking.reason,
        amounts,
        None if other_unit else booking.balance,
        booking.reversed_by,
        transfers,
        booking.topic == Topic.OPENING,
    )


def _holders(guild: GuildState) -> dict[str, str]:
    """The living, and then everyone who ever was, the latest to leave first."""
    holders = {"": "Everyone", accounts.POINTS: "Upgrade Points"}
    holders |= {str(number): each.name for number, each in guild.characters.items() if each.alive}
    for number, name, _, _, fate in loading.departed(guild.id, DEPARTURES):
        holders[str(number)] = f"{name} ({DEPARTURES[fate]})"
    return holders


def statement(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    guild, filters, before = guild_of(snapshot), filters_in(query), number_in(query, "before")
    holders, party = _holders(guild), snapshot.table.party
    kind, number = accounts.parts(filters.holder)
    holder = {"purse": str(number), accounts.POINTS: accounts.POINTS}.get(kind, "")
    if holder not in holders:
        holders[holder] = loading.character_of(guild, number).name
    found = history.bookings(guild.id, filters, PAGE + 1, before=before)
    names = AccountNames(guild.id, party, found)
    same = {"character": holder, "topic": filters.topic, "adventure": filters.adventure}
    view = StatementView(
        holders[holder],
        tuple(_row(each, filters.holder, names) for each in found[:PAGE]),
        newest="" if before is None else link(**same),
        older=link(**same, before=found[PAGE - 1].number) if len(found) > PAGE else "",
    )
    table = Leaf("hq-statement", "guild/ledger/ledger.html:statement", view)
    if viewer.is_screen:
        return (table,)
    topics = {"": "Everything"} | {key: each.title for key, each in statements.TOPICS.items()}
    download = "../ledger.csv" + link(**same)
    choices = FiltersView(
        options(holders), holder, options(topics), filters.topic, filters.adventure, download
    )
    by_hand = correction(snapshot, viewer, filters.holder)
    if not (by_hand or SetBalance.why_not(snapshot, viewer)):
        any_one = CorrectLink("a balance", link(tab="balances"))
        by_hand = (Leaf("hq-correct", "guild/ledger/balances.html:correct_link", any_one),)
    return Leaf("hq-filters", "guild/ledger/ledger.html:filters", choices), *by_hand, table
