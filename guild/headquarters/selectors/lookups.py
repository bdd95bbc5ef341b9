"""Queries for what a snapshot does not hold. None of them grows with the history."""

from typing import Any, NamedTuple

from pydantic_core import from_json

from games.engine.people import Party
from games.models.rows import fetch
from guild.campaign.selectors.state import GuildState
from guild.headquarters.rules.stores import Order
from guild.ledger.rules import accounts
from guild.models import PartyMember


class Receipt(NamedTuple):
    """A posting made at headquarters since the last payout, and not reversed."""

    number: int
    kind: str
    reason: str
    character: int | None
    details: dict[str, Any]


class Fortunes(NamedTuple):
    """What the charts plot."""

    wealth: int
    reputation: int
    best_level: int
    mean_level: float


def receipts(guild: GuildState, kind: str = "") -> list[Receipt]:
    """Newest first, and perhaps of one kind. SQL, since every purchase and every counter asks."""
    # Sorted in Python: with ORDER BY, SQLite scans the guild's every posting by that index.
    # See `PostingQuerySet.originals` for the COALESCE.
    rows = fetch(
        'SELECT number, kind, reason, "character", details FROM guild_posting p'
        " WHERE guild_id = %s AND adventure >= %s AND %s IN ('', kind)"
        " AND COALESCE(reverses_id, 0) = 0"
        " AND NOT EXISTS(SELECT 1 FROM guild_posting WHERE reverses_id = p.id)",
        guild.id,
        guild.downtime,
        str(kind),
    )
    found = (Receipt._make((*own, from_json(details))) for *own, details in rows)
    recent = (each for each in found if each.details.get("downtime") == guild.downtime)
    return sorted(recent, key=lambda each: -each.number)


def last_party(guild: GuildState) -> dict[int, str]:
    """How the latest job to be paid for left each of its characters."""
    if guild.adventure and guild.adventure.number == guild.downtime:
        return {outing.character: outing.fate for outing in guild.adventure.party}
    rows = PartyMember.objects.filter(adventure__guild=guild.id, adventure__number=guild.downtime)
    return dict(rows.values_list("character__number", "fate"))


def basket_of(character_id: int) -> Order:
    stored = fetch("SELECT contents FROM guild_basket WHERE character_id = %s", character_id)
    return Order.model_validate_json(stored[0][0] if stored else "{}")


def fortunes(guild: GuildState, party: Party) -> Fortunes:
    levels = [each.sheet.level for each in guild.living(party)] or [0]
    wealth, mean = -guild.balance(accounts.TREASURY), round(sum(levels) / len(levels), 1)
    return Fortunes(wealth, guild.house.reputation, max(levels), mean)
