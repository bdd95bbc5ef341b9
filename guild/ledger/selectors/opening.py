"""What a guild brought with it from a paper campaign."""

from typing import NamedTuple

from games.models.rows import fetch
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.ledger.rules.kinds import Topic
from guild.ledger.rules.statements import ALL
from guild.models import Posting


class Opening(NamedTuple):
    tokens: int
    points: int
    reputation: int
    # The rooms that were ticked as already built, by the titles that they had then.
    rooms: tuple[str, ...]


_POSTINGS = (
    "SELECT posting_id FROM guild_statementline WHERE guild_id = %s AND holder = %s AND topic = %s"
)


def opening_balances(guild_id: int) -> dict[str, int]:
    """By account: the sum of its opening postings, whatever has happened to it since."""
    moved = fetch(
        f"SELECT {', '.join(Movement._fields)} FROM guild_transfer"
        f" WHERE posting_id IN ({_POSTINGS})",
        *(guild_id, ALL, Topic.OPENING.value),
    )
    return {name: n for name, n in accounts.net(map(Movement._make, moved)).items() if n}


def opening(guild_id: int) -> Opening | None:
    """None for a guild that brought nothing."""
    postings = [pk for (pk,) in fetch(_POSTINGS, guild_id, ALL, Topic.OPENING.value)]
    if not postings:
        return None
    rooms: dict[str, str] = {}
    for _, details in sorted(
        Posting.objects.filter(pk__in=postings).values_list("number", "details")
    ):
        gone = details.get("removed", {})
        rooms = {key: title for key, title in rooms.items() if key not in gone}
        rooms |= details.get("added", {})
    sums = opening_balances(guild_id)
    tokens, reputation = (-sums.get(source, 0) for source in (accounts.TREASURY, accounts.CLIENTS))
    found = Opening(tokens, sums.get(accounts.POINTS, 0), reputation, tuple(rooms.values()))
    return found if any(found) else None
