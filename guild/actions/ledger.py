"""Posting to the ledger, and reversing a posting. Nothing else writes to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from games.rules.refusal import Refusal
from guild.actions import rows
from guild.actions.office import Office
from guild.actions.records import write_statements
from guild.facts import queries
from guild.models import Balance, Posting, Transfer
from guild.rules import accounts
from guild.rules.accounts import Movement

Undo = Callable[[Office, Posting], None]

_UNDO: dict[str, Undo] = {}


def undoes(*kinds: str) -> Callable[[Undo], Undo]:
    """Register what takes back the effect of a kind of posting. It may raise `Refusal`."""

    def register(undo: Undo) -> Undo:
        _UNDO.update(dict.fromkeys(kinds, undo))
        return undo

    return register


def post(
    office: Office,
    kind: str,
    reason: str,
    movements: Iterable[Movement],
    *,
    key: str = "",
    character: int | None = None,
    details: Mapping[str, object] | None = None,
    reverses: Posting | None = None,
) -> Posting:
    """Record the movements that are not zero. Refuses to overdraw an account."""
    facts, desk = office.facts, office.desk
    moving = [movement for movement in movements if movement.amount]
    after = _adjust_balances(office, accounts.net(moving))
    number = queries.last_posting(facts.id) + 1
    posting = Posting.objects.create(
        guild_id=facts.id,
        number=number,
        key=key or f"{kind}#{number}",
        kind=kind,
        reason=reason,
        adventure=facts.adventures,
        entry=desk.number,
        seat=desk.seat,
        character=character,
        details=details or {},
        reverses=reverses,
    )
    rows.insert(Transfer, [{"posting_id": posting.pk, **each._asdict()} for each in moving])
    write_statements(posting, moving, after)
    return posting


def reverse(office: Office, posting: Posting) -> Posting:
    """Take back a posting's effect, and post the opposite of its transfers."""
    if not Posting.objects.standing().filter(pk=posting.pk).exists():
        raise Refusal("That has already been reversed.")
    if undo := _UNDO.get(posting.kind):
        undo(office, posting)
    return post(
        office,
        posting.kind,
        f"Reversed: {posting.reason}",
        [movement.reversed for movement in reversed(movements_of(posting))],
        key=f"reversal:{posting.number}",
        character=posting.character,
        reverses=posting,
    )


def movements_of(posting: Posting) -> list[Movement]:
    transfers = posting.transfers.order_by("pk").values_list(*Movement._fields)
    return [Movement._make(each) for each in transfers]


def balances(office: Office) -> Counter[str]:
    """As they are now, after whatever this action has already posted."""
    return Counter(queries.balances(office.facts.id))


def _adjust_balances(office: Office, gains: Mapping[str, int]) -> Counter[str]:
    """Return every balance afterwards."""
    held, guild = balances(office), office.facts.id
    moved = [account for account, gain in gains.items() if gain]
    for account in moved:
        if held[account] + gains[account] < 0 and account not in accounts.SOURCES:
            raise Refusal(_shortfall(office, account, held[account], -gains[account]))
    held.update(gains)
    rows.delete(Balance, [{"guild_id": guild, "account": account} for account in moved])
    rows.insert(
        Balance, [{"guild_id": guild, "account": a, "amount": held[a]} for a in moved if held[a]]
    )
    return held


def _shortfall(office: Office, account: str, has: int, needs: int) -> str:
    kind, holder = accounts.parts(account)
    if account in accounts.POINT_ACCOUNTS:
        return f"That takes {needs:,} UP, and the Guild has {has:,}. Nothing was changed."
    if kind == "trust":
        owner = f"{office.desk.party.name(holder)}’s trust"
    else:
        owner = office.character(holder).name
    return f"That takes {needs:,} RT, and {owner} has {has:,}. Nothing was changed."
