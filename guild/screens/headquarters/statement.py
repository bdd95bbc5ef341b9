"""A page of the ledger, for one holder or for everyone."""

from collections.abc import Iterable
from typing import NamedTuple

from games.gate.snapshot import Snapshot
from games.rules.people import Party, Viewer
from games.rules.regions import Leaf, Region
from guild.facts import history, loading
from guild.facts.history import Booking, Filters
from guild.facts.shapes import facts_of
from guild.models import Character
from guild.rules import accounts, statements
from guild.screens.headquarters.tabs import Query, link, number_in

PAGE = 25

_PLAIN = {
    accounts.TREASURY: "The treasury",
    accounts.CLIENTS: "The client",
    accounts.POINTS: "The Guild",
    accounts.WORKS: "Building works",
}


class Row(NamedTuple):
    number: int
    adventure: int
    reason: str
    change: int
    balance: int
    reversed_by: int | None
    # Each transfer: from, to, how much and what for.
    transfers: tuple[tuple[str, str, str, str], ...]


class StatementView(NamedTuple):
    title: str
    unit: str
    rows: tuple[Row, ...]
    newest: str
    older: str


class FiltersView(NamedTuple):
    holders: tuple[tuple[str, str], ...]
    holder: str
    topics: tuple[tuple[str, str], ...]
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


def account_names(guild_id: int, party: Party, bookings: Iterable[Booking]) -> dict[str, str]:
    moved = (movement for each in bookings for movement in each.movements)
    used = {name: accounts.parts(name) for each in moved for name in (each.source, each.target)}
    numbers = {number for kind, number in used.values() if kind in ("purse", "pocket")}
    people = Character.objects.filter(guild=guild_id, number__in=numbers)
    known, names = dict(people.values_list("number", "name")), dict(_PLAIN)
    for account, (kind, number) in used.items():
        if kind == "trust":
            names[account] = f"In trust for {party.name(number)}"
        elif account not in names:
            name = known.get(number, "A rookie who never joined")
            names[account] = name if kind == "purse" else f"{name}, on the job"
    return names


def unit_of(account: str) -> str:
    return "UP" if account in accounts.POINT_ACCOUNTS else "RT"


def concerning(holder: str, booking: Booking) -> list[accounts.Movement]:
    own = set(statements.accounts_of(holder))
    return [m for m in booking.movements if holder == statements.ALL or own & {m.source, m.target}]


def _row(booking: Booking, holder: str, names: dict[str, str]) -> Row:
    transfers = tuple(
        (names[m.source], names[m.target], f"{m.amount:,} {unit_of(m.source)}", m.memo)
        for m in concerning(holder, booking)
    )
    number, adventure, change, balance, reason, _, reversed_by, _ = booking
    return Row(number, adventure, reason, change, balance, reversed_by, transfers)


def statement(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    facts, filters, before = facts_of(snapshot), filters_in(query), number_in(query, "before")
    holders = {"": "Everyone", accounts.POINTS: "Upgrade Points"}
    holders |= {str(each.number): each.name for each in facts.characters.values()}
    kind, number = accounts.parts(filters.holder)
    holder = {"purse": str(number), accounts.POINTS: accounts.POINTS}.get(kind, "")
    if holder not in holders:
        holders[holder] = loading.character_of(facts, number).name
    found = history.bookings(facts.id, filters, PAGE + 1, before=before)
    names = account_names(facts.id, snapshot.table.party, found)
    same = {"character": holder, "topic": filters.topic, "adventure": filters.adventure}
    view = StatementView(
        holders[holder],
        unit_of(filters.holder),
        tuple(_row(each, filters.holder, names) for each in found[:PAGE]),
        newest="" if before is None else link(**same),
        older=link(**same, before=found[PAGE - 1].number) if len(found) > PAGE else "",
    )
    table = Leaf("hq-statement", "headquarters/ledger.html:statement", view)
    if viewer.is_screen:
        return (table,)
    topics = (("", "Everything"), *((key, each[0]) for key, each in statements.TOPICS.items()))
    download = "../ledger.csv" + link(**same)
    choices = FiltersView(
        tuple(holders.items()), holder, topics, filters.topic, filters.adventure, download
    )
    return Leaf("hq-filters", "headquarters/ledger.html:filters", choices), table
