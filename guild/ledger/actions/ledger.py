"""Posting to the ledger, and reversing a posting. Nothing else writes to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from games.engine.refusal import Refusal
from guild.campaign.actions import rows
from guild.campaign.actions.context import GuildContext
from guild.campaign.selectors import queries
from guild.ledger.actions.records import write_statements
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.models import Balance, Posting, Transfer

Undo = Callable[[GuildContext, Posting], None]

_UNDO: dict[str, Undo] = {}


def undoes(*kinds: str) -> Callable[[Undo], Undo]:
    """Register what takes back the effect of a kind of posting. It may raise `Refusal`."""

    def register(undo: Undo) -> Undo:
        _UNDO.update(dict.fromkeys(kinds, undo))
        return undo

    return register


def post(
    context: GuildContext,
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
    facts = context.facts
    moving = [movement for movement in movements if movement.amount]
    after = _adjust_balances(context, accounts.net(moving))
    number = queries.last_posting(facts.id) + 1
    posting = Posting.objects.create(
        guild_id=facts.id,
        number=number,
        key=key or f"{kind}#{number}",
        kind=kind,
        reason=reason,
        adventure=facts.adventures,
        entry=context.number,
        seat=context.seat,
        character=character,
        details=details or {},
        reverses=reverses,
    )
    rows.insert(Transfer, [{"posting_id": posting.pk, **each._asdict()} for each in moving])
    write_statements(posting, moving, after)
    return posting


def reverse(context: GuildContext, posting: Posting) -> Posting:
    """Take back a posting's effect, and post the opposite of its transfers."""
    if not Posting.objects.standing().filter(pk=posting.pk).exists():
        raise Refusal("That has already been reversed.")
    if undo := _UNDO.get(posting.kind):
        undo(context, posting)
    return post(
        context,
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


def balances(context: GuildContext) -> Counter[str]:
    """As they are now, after whatever this action has already posted."""
    return Counter(queries.balances(context.facts.id))


def _adjust_balances(context: GuildContext, gains: Mapping[str, int]) -> Counter[str]:
    """Return every balance afterwards."""
    held, guild = balances(context), context.facts.id
    moved = [account for account, gain in gains.items() if gain]
    for account in moved:
        if held[account] + gains[account] < 0 and account not in accounts.SOURCES:
            raise Refusal(_shortfall(context, account, held[account], -gains[account]))
    held.update(gains)
    rows.delete(Balance, [{"guild_id": guild, "account": account} for account in moved])
    rows.insert(
        Balance, [{"guild_id": guild, "account": a, "amount": held[a]} for a in moved if held[a]]
    )
    return held


def _shortfall(context: GuildContext, account: str, has: int, needs: int) -> str:
    kind, holder = accounts.parts(account)
    if account in accounts.POINT_ACCOUNTS:
        return f"That takes {needs:,} UP, and the Guild has {has:,}. Nothing was changed."
    if kind == "trust":
        owner = f"{context.party.name(holder)}’s trust"
    else:
        owner = context.character(holder).name
    return f"That takes {needs:,} RT, and {owner} has {has:,}. Nothing was changed."
