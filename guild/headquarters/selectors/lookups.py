"""Queries for what a snapshot does not hold. None of them grows with the history."""

from typing import Any, NamedTuple

from games.engine.people import Party
from guild.campaign.selectors.state import GuildState
from guild.headquarters.rules.stores import Order
from guild.ledger.rules import accounts
from guild.models import Basket, PartyMember, Posting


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


def receipts(guild: GuildState, **only: str) -> list[Receipt]:
    """Newest first. `only` narrows them, as by `kind`."""
    # Sorted in Python: with ORDER BY, SQLite scans the guild's every posting by that index.
    rows = Posting.objects.standing().filter(guild=guild.id, adventure__gte=guild.downtime, **only)
    found = map(Receipt._make, rows.values_list(*Receipt._fields))
    recent = (each for each in found if each.details.get("downtime") == guild.downtime)
    return sorted(recent, key=lambda each: -each.number)


def last_party(guild: GuildState) -> dict[int, str]:
    """How the latest job to be paid for left each of its characters."""
    if guild.adventure and guild.adventure.number == guild.downtime:
        return {outing.character: outing.fate for outing in guild.adventure.party}
    rows = PartyMember.objects.filter(adventure__guild=guild.id, adventure__number=guild.downtime)
    return dict(rows.values_list("character__number", "fate"))


def basket_of(character_id: int) -> Order:
    stored = Basket.objects.filter(character=character_id).values_list("contents", flat=True)
    return Order.model_validate_json(stored.first() or "{}")


def fortunes(guild: GuildState, party: Party) -> Fortunes:
    levels = [each.sheet.level for each in guild.living(party)] or [0]
    wealth, mean = -guild.balance(accounts.TREASURY), round(sum(levels) / len(levels), 1)
    return Fortunes(wealth, guild.house.reputation, max(levels), mean)
