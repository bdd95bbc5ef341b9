"""Opening balances: what a guild brings with it from a paper campaign."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.pay import Tokens
from guild.campaign.actions.context import GuildAction, GuildContext
from guild.campaign.selectors.state import GuildState, guild_of
from guild.ledger.actions import ledger, records
from guild.ledger.actions.corrections import Account, reputation_error
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import CLIENTS, POINTS, REPUTATION, WORKS
from guild.ledger.rules.kinds import PostingKind
from guild.ledger.selectors.holdings import holdings
from guild.ledger.selectors.opening import opening_balances

MEMO = "Opening balance"
MOST_ACCOUNTS = 500


class CatchingUp(GuildAction):
    """Something that the chair copies from paper."""

    who = Who.GM

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if guild_of(snapshot).catching_up:
            return None
        return "The guild is not copying in a paper campaign. Make a correction, with a reason."


def typed_reputation(guild: GuildState) -> int | None:
    """The opening reputation, unless it is simply the unspent points and the cost of the rooms."""
    if guild.balance(WORKS) == guild.house.cost:
        return None
    return -guild.opened.get(CLIENTS, 0)


class OpeningChange(NamedTuple):
    """A change to one account's opening balance."""

    reason: str
    account: str
    gain: int
    character: int | None = None
    details: Mapping[str, object] | None = None


def post_openings(context: GuildContext, *openings: OpeningChange) -> None:
    moved = [accounts.adjustment(each.account, each.gain, MEMO) for each in openings]
    wanted = (
        ledger.NewPosting(reason, [each], character=who, details=details)
        for (reason, _, _, who, details), each in zip(openings, moved, strict=True)
    )
    ledger.post_each(context, PostingKind.OPENING, wanted)
    records.restate_milestones(context, moved)


class _Difference(NamedTuple):
    told: str
    opening: OpeningChange


def _difference(account: str, phrase: str, was: int, now: int, who: int | None) -> _Difference:
    figure = accounts.figure(account, now)
    told = f"{phrase}, from {was:,} to {figure}" if was else f"{phrase}, {figure}"
    reason = f"{MEMO}{' changed' if was else ''}: {told}"
    return _Difference(told, OpeningChange(reason, account, now - was, who))


def open_purse(context: GuildContext, character: int, name: str, tokens: int) -> None:
    """Make this a character's opening balance. What has moved since still counts."""
    purse = accounts.purse(character)
    if (was := opening_balances(context.guild.id).get(purse, 0)) != tokens:
        post_openings(
            context, _difference(purse, f"{name}’s purse", was, tokens, character).opening
        )


class OpenBalances(CatchingUp):
    op = "guild.open_balances"

    # By account. Any that is left out stays as it is.
    amounts: Annotated[
        dict[Account, Annotated[Tokens, Field(title="An opening balance")]],
        Field(max_length=MOST_ACCOUNTS, default_factory=dict),
    ]
    # Without one, it is counted from the points and the rooms.
    reputation: Annotated[Tokens | None, Field(title="Reputation")] = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        opened = context.guild.opened
        amounts = {account: opened.get(account, 0) for account in self.amounts}
        return {"amounts": amounts, "reputation": typed_reputation(context.guild)}

    def apply(self, context: GuildContext) -> None:
        opened, known = context.guild.opened, holdings(context.snapshot)
        changes, concerns = [], set()
        for account, amount in self.amounts.items():
            if (was := opened.get(account, 0)) == amount:
                continue
            if account == REPUTATION or not (held := known.get(account)):
                raise Refusal("One of those purses is no longer in the guild. Check the list.")
            changes.append(_difference(account, held.phrase, was, amount, held.character))
            concerns.add(held.seat)
        changes += self._settle_reputation(context)
        if not changes:
            raise AlreadySo
        post_openings(context, *(each.opening for each in changes))
        context.say(
            f"{context.name} posts opening balances.",
            notes=[f"{told[0].upper()}{told[1:]}." for told, _ in changes],
            concerns=filter(None, concerns),
        )

    def _settle_reputation(self, context: GuildContext) -> list[_Difference]:
        guild = context.guild
        points = self.amounts.get(POINTS, guild.opened.get(POINTS, 0))
        works = guild.opened.get(WORKS, 0)
        counted = points + max(0, works + guild.house.cost - guild.balance(WORKS))
        wanted = counted if self.reputation is None else self.reputation
        if reason := reputation_error(wanted, points):
            raise Refusal(reason)
        if wanted == points + works:
            return []
        phrase = "the Guild’s reputation"
        return [_difference(REPUTATION, phrase, points + works, wanted, None)]
