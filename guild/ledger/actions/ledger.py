"""Posting to the ledger, and reversing a posting. Nothing else writes to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from games.engine.refusal import Refusal
from games.models import rows
from guild.campaign.actions.context import GuildContext
from guild.campaign.selectors.loading import balances_of
from guild.ledger.actions.records import statement_lines
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.ledger.rules.kinds import PostingKind
from guild.models import Balance, Posting, StatementLine, Transfer

Undo = Callable[[GuildContext, Posting], None]

_UNDO: dict[str, Undo] = {}


class NewPosting(NamedTuple):
    reason: str
    movements: Iterable[Movement]
    key: str = ""
    character: int | None = None
    details: Mapping[str, object] | None = None
    reverses: Posting | None = None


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
    wanted = NewPosting(reason, movements, key, character, details, reverses)
    return post_each(context, kind, [wanted])[0]


def post_each(context: GuildContext, kind: str, wanted: Iterable[NewPosting]) -> list[Posting]:
    """As `post` would one after another, but reading and writing the balances only once."""
    guild, held = context.guild, balances(context)
    ((latest,),) = rows.fetch("SELECT MAX(number) FROM guild_posting WHERE guild_id = %s", guild.id)
    postings, before = [], held.copy()
    transfers: list[tuple[int, rows.Row]] = []
    lines: list[tuple[int, rows.Row]] = []
    for number, each in enumerate(wanted, (latest or 0) + 1):
        moving = [movement for movement in each.movements if movement.amount]
        _adjust(context, held, accounts.net(moving))
        posting = Posting(
            guild_id=guild.id,
            number=number,
            key=each.key or f"{kind}#{number}",
            kind=kind,
            reason=each.reason,
            adventure=guild.adventures,
            entry=context.number,
            seat=context.seat,
            character=each.character,
            details=each.details or {},
            reverses=each.reverses,
        )
        postings.append(posting)
        transfers += ((number, movement._asdict()) for movement in moving)
        lines += ((number, line) for line in statement_lines(posting, moving, held))
    ids = _store_postings(guild.id, postings)
    rows.insert(Transfer, ({**row, "posting": ids[number]} for number, row in transfers))
    rows.insert(StatementLine, ({**row, "posting": ids[number]} for number, row in lines))
    _store_balances(guild.id, {name: n for name, n in held.items() if n != before[name]})
    return postings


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


def _adjust(context: GuildContext, held: Counter[str], gains: Mapping[str, int]) -> None:
    for account, gain in gains.items():
        if held[account] + gain < 0 and account not in accounts.SOURCES:
            raise Refusal(_shortfall(context, account, held[account], -gain))
    held.update(gains)


def _store_postings(guild_id: int, postings: list[Posting]) -> dict[int, int]:
    """They are given their ids, which are also returned, by number."""
    fields = [each for each in Posting._meta.fields if not each.primary_key]
    rows.insert(Posting, ({f.name: getattr(each, f.attname) for f in fields} for each in postings))
    stored = "SELECT number, id FROM guild_posting WHERE guild_id = %s AND number >= %s"
    ids = dict(rows.fetch(stored, guild_id, postings[0].number)) if postings else {}
    for each in postings:
        each.pk = ids[each.number]
    return ids


def _store_balances(guild_id: int, changed: Mapping[str, int]) -> None:
    keys = {account: {"guild": guild_id, "account": account} for account in changed}
    rows.delete(Balance, keys.values())
    rows.insert(Balance, ({**keys[each], "amount": n} for each, n in changed.items() if n))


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
