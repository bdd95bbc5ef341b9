"""Posting to the ledger, and reversing a posting. Nothing else writes to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from games.engine.refusal import Refusal
from guild.campaign.actions.context import GuildContext
from guild.campaign.selectors.loading import balances_of
from guild.ledger.actions.records import write_statements
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.ledger.rules.kinds import PostingKind
from guild.models import Balance, Posting, Transfer, rows

Undo = Callable[[GuildContext, Posting], None]

_UNDO: dict[str, Undo] = {}


def undoes(*kinds: PostingKind) -> Callable[[Undo], Undo]:
    """Register the function that undoes such a posting's side effects. It may raise `Refusal`."""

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
    """Record the non-zero movements under a `PostingKind`. Refuses to overdraw an account."""
    guild = context.guild
    moving = [movement for movement in movements if movement.amount]
    after = _adjust_balances(context, accounts.net(moving))
    ((latest,),) = rows.fetch("SELECT MAX(number) FROM guild_posting WHERE guild_id = %s", guild.id)
    number = (latest or 0) + 1
    posting = Posting.objects.create(
        guild_id=guild.id,
        number=number,
        key=key or f"{kind}#{number}",
        kind=kind,
        reason=reason,
        adventure=guild.adventures,
        entry=context.number,
        seat=context.seat,
        character=character,
        details=details or {},
        reverses=reverses,
    )
    rows.insert(Transfer, ({"posting": posting.pk, **each._asdict()} for each in moving))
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
    return Counter(balances_of(context.guild.id))


def _adjust_balances(context: GuildContext, gains: Mapping[str, int]) -> Counter[str]:
    """Return every balance afterwards."""
    held, guild_id = balances(context), context.guild.id
    moved = [account for account, gain in gains.items() if gain]
    for account in moved:
        if held[account] + gains[account] < 0 and account not in accounts.SOURCES:
            raise Refusal(_shortfall(context, account, held[account], -gains[account]))
    held.update(gains)
    keys = {account: {"guild": guild_id, "account": account} for account in moved}
    rows.delete(Balance, keys.values())
    rows.insert(Balance, ({**keys[each], "amount": held[each]} for each in moved if held[each]))
    return held


def _shortfall(context: GuildContext, account: str, has: int, needs: int) -> str:
    kind, holder = accounts.parts(account)
    if account == accounts.WORKS:
        return (
            "The Guild would have more points than its reputation says it ever earned. "
            "Correct its reputation first."
        )
    if account in accounts.POINT_ACCOUNTS:
        return f"That takes {needs:,} UP, and the Guild has {has:,}. Nothing was changed."
    if kind == "trust":
        owner = f"{context.party.name(holder)}’s trust"
    else:
        owner = context.character(holder).name
    return f"That takes {needs:,} RT, and {owner} has {has:,}. Nothing was changed."
