"""The guild's history, a page at a time. Each query follows an index, and has a limit."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from games.models import Game
from games.models.rows import fetch, marks
from games.pictures.rules.gallery import Shown
from games.pictures.selectors.shown import shown_between
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.debriefing import Paid, Report
from guild.adventure.rules.phases import AdventurePhase
from guild.campaign.selectors.loading import parsed
from guild.headquarters.selectors.lookups import Fortunes
from guild.ledger.rules.accounts import Movement
from guild.models import Adventure, Milestone

MOST_SAMPLES = 32


class Filters(NamedTuple):
    holder: str
    topic: str = ""
    adventure: int | None = None


class Booking(NamedTuple):
    """A posting as it appears on one holder's statement."""

    number: int
    adventure: int
    change: int
    balance: int
    topic: str
    reason: str
    # In UTC.
    created: datetime
    entry: int
    # The number of the posting that reverses it, if any.
    reversed_by: int | None
    movements: tuple[Movement, ...]


class PastResponsibility(NamedTuple):
    name: str
    done: bool


class Veteran(NamedTuple):
    """A member of a past adventure's party."""

    character: int
    name: str
    seat: int
    fate: str
    responsibilities: tuple[PastResponsibility, ...]


class Episode(NamedTuple):
    """An adventure, as the chronicle tells it."""

    number: int
    gm: int
    briefing: Briefing
    report: Report
    paid: Paid | None
    party: tuple[Veteran, ...]
    # The number of the game in which it was played, once the party has set out.
    game: int | None


def bookings(
    guild_id: int,
    filters: Filters,
    size: int,
    *,
    before: int | None = None,
    after: int | None = None,
) -> list[Booking]:
    """Newest first or, with `after`, oldest first."""
    tests = {"topic =": filters.topic or None, "adventure =": filters.adventure}
    tests |= {"number <": before, "number >": after, "holder =": filters.holder}
    wanted = {f" AND s.{test} %s": value for test, value in tests.items() if value is not None}
    rows = fetch(
        "SELECT p.id, s.number, s.adventure, s.change, s.balance, s.topic,"
        " p.reason, p.created, p.entry, r.number"
        " FROM guild_statementline s JOIN guild_posting p ON p.id = s.posting_id"
        " LEFT JOIN guild_posting r ON r.reverses_id = p.id"
        f" WHERE s.guild_id = %s{''.join(wanted)}"
        f" ORDER BY s.number {'DESC' if after is None else 'ASC'} LIMIT %s",
        *(guild_id, *wanted.values(), size),
    )
    moved: dict[int, list[Movement]] = {row[0]: [] for row in rows}
    transfers = fetch(
        f"SELECT id, posting_id, {', '.join(Movement._fields)} FROM guild_transfer"
        f" WHERE posting_id IN ({marks(moved)})",
        *moved,
    )
    for _, posting, *movement in sorted(transfers):
        moved[posting].append(Movement._make(movement))
    return [Booking._make((*row, tuple(moved[posting]))) for posting, *row in rows]


def episodes(guild_id: int, first: int, last: int) -> list[Episode]:
    """The adventures with these numbers, oldest first."""
    rows = fetch(
        "SELECT id, number, gm, phase, briefing, report, payout, game FROM guild_adventure"
        " WHERE guild_id = %s AND number BETWEEN %s AND %s ORDER BY number",
        *(guild_id, first, last),
    )
    parties = _parties([row[0] for row in rows]) if rows else {}
    return [
        Episode(
            number,
            gm,
            parsed(Briefing, briefing),
            parsed(Report, report or "{}"),
            parsed(Paid, payout) if payout and phase == AdventurePhase.PAID else None,
            tuple(parties[pk].values()),
            game,
        )
        for pk, number, gm, phase, briefing, report, payout, game in rows
    ]


def pictures(snapshot: Snapshot, games: Collection[int]) -> dict[int, dict[int, Shown]]:
    """What was shown during each of these games."""
    rows = Game.objects.filter(table=snapshot.table.id, number__in=games)
    ends = {n: closed or snapshot.revision for n, closed in rows.values_list("number", "closed")}
    shown = shown_between(snapshot, min(ends), max(ends.values())) if ends else {}
    return {
        game: {at: each for at, each in shown.items() if game < at <= end}
        for game, end in ends.items()
    }


def _parties(adventures: list[int]) -> dict[int, dict[int, Veteran]]:
    parties: dict[int, dict[int, Veteran]] = {pk: {} for pk in adventures}
    for pk, number, name, seat, fate, responsibility, done in fetch(
        "SELECT p.adventure_id, c.number, c.name, c.seat, p.fate, r.name, r.done"
        " FROM guild_partymember p JOIN guild_character c ON c.id = p.character_id"
        " LEFT JOIN guild_responsibility r ON r.holder_id = p.id"
        f" WHERE p.adventure_id IN ({marks(adventures)}) ORDER BY p.position, p.id, r.number",
        *adventures,
    ):
        known = parties[pk].setdefault(number, Veteran(number, name, seat, fate, ()))
        if responsibility:
            parties[pk][number] = known._replace(
                responsibilities=(
                    *known.responsibilities,
                    PastResponsibility(responsibility, bool(done)),
                )
            )
    return parties


def milestones(guild_id: int, first: int, latest: int) -> dict[int, Fortunes]:
    """An even sample, by adventure. Number 0 is a paper campaign, as it was copied in."""
    numbers = {0} | {
        first + (latest - first) * n // (MOST_SAMPLES - 1) for n in range(MOST_SAMPLES)
    }
    rows = Milestone.objects.filter(guild=guild_id, adventure__in=numbers)
    found = sorted(rows.values_list("adventure", *Fortunes._fields))
    return {number: Fortunes._make(values) for number, *values in found if number <= latest}


def surrendered(guild_id: int, latest: int) -> list[str]:
    """What recent parties have handed in, the most valuable first."""
    recent = Adventure.objects.filter(guild=guild_id, number__gt=latest - MOST_SAMPLES)
    reports = recent.exclude(payout="").values_list("report", flat=True)
    loot = [each for text in reports for each in parsed(Report, text or "{}").loot.values()]
    kept = sorted((-each.gold, each.name) for each in loot if each.handed_in and each.gold)
    return list(dict.fromkeys(name for _, name in kept))[:MOST_SAMPLES]
