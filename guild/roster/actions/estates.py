"""What happens to a character's savings when they leave a roster, or come back to it."""

from collections.abc import Iterable

from games.engine.text import listing
from guild.adventure.rules.correction import Successors, passed_on
from guild.adventure.rules.payout import Payee, PayoutBuilder
from guild.campaign.actions.context import GuildContext
from guild.campaign.selectors.state import CharacterState, GuildState
from guild.ledger.actions import ledger
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.ledger.rules.kinds import PostingKind
from guild.models import Posting

# The start of the key of a posting that returns an estate, which can happen only once.
_RETURNED = "returned:"


def pass_on_savings(context: GuildContext, leaver: CharacterState) -> list[str]:
    """Share a character's tokens among their roster-mates, or hold them in trust."""
    purse = accounts.purse(leaver.number)
    savings = ledger.balances(context)[purse]
    if not savings:
        return []
    heirs = tuple(n for n in context.guild.heirs(leaver.seat) if n != leaver.number)
    builder = PayoutBuilder()
    builder.settle_estate(Payee(leaver.number, leaver.seat, savings=savings, heirs=heirs))
    moved = [line.movement for line in builder.lines]
    ledger.post(
        context, PostingKind.ESTATE, f"{leaver.name}’s savings", moved, character=leaver.number
    )
    if not heirs:
        return [f"{savings:,} RT are held in trust for the next rookie."]
    return [f"{savings:,} RT pass to {listing(context.character(n).name for n in heirs)}."]


def release_trust(context: GuildContext, seat: int, rookie: int, name: str) -> list[str]:
    trust = accounts.trust(seat)
    held = ledger.balances(context)[trust]
    if not held:
        return []
    moved = [Movement(trust, accounts.purse(rookie), held)]
    ledger.post(
        context,
        PostingKind.TRUST,
        f"{name} inherits what was held in trust",
        moved,
        character=rookie,
    )
    return [f"{name} inherits {held:,} RT that were held in trust."]


def return_savings(context: GuildContext, leaver: CharacterState) -> list[str]:
    """Undo `pass_on_savings`, as far as those who took them still have them."""
    guild, own = context.guild, accounts.purse(leaver.number)
    theirs = Posting.objects.filter(
        guild=guild.id, kind=PostingKind.ESTATE, character=leaver.number
    )
    since = theirs.filter(adventure__gte=leaver.left or 0).standing()
    latest = next(iter(since.newest_first()), None)
    if latest is None or latest.key.startswith(_RETURNED):
        return []
    shares = {each.target: each.amount for each in ledger.movements_of(latest)}
    owed, held = passed_on(shares, _took_them(guild, leaver, shares)), ledger.balances(context)
    moved = [Movement(taker, own, min(share, held[taker])) for taker, share in owed.items()]
    reason, key = f"{leaver.name}’s savings come back", f"{_RETURNED}{latest.number}"
    ledger.post(context, PostingKind.ESTATE, reason, moved, key=key, character=leaver.number)
    back = sum(each.amount for each in moved)
    spent = sum(shares.values()) - back
    return [
        *([f"{back:,} RT of savings come back."] if back else []),
        *([f"{spent:,} RT of savings have been spent, and do not come back."] if spent else []),
    ]


def _took_them(guild: GuildState, leaver: CharacterState, shares: Iterable[str]) -> Successors:
    """A trust or a roster-mate may have passed them on in turn, to those on the roster now."""
    now = tuple(map(accounts.purse, guild.heirs(leaver.seat))) or (accounts.trust(leaver.seat),)
    return {account: now for account in shares if account not in now}
