"""The chair sets a purse, or the Guild's points, by hand and in the open."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.engine.text import Line
from games.table.commit.action import AlreadySo
from guild.adventure.rules.pay import Tokens
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.ledger.actions import ledger
from guild.ledger.rules import accounts
from guild.ledger.rules.kinds import PostingKind

# In place of a character's number.
THE_GUILD = 0


class SetPurse(GuildAction):
    op = "guild.set_purse"
    who = Who.GM

    character: Annotated[Number, Field(title="Whose purse it is")]
    amount: Annotated[Tokens, Field(title="The new balance")]
    why: Annotated[Line, Field(title="The reason")]

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        owner = None if self.character == THE_GUILD else context.character(self.character)
        if owner and not owner.alive:
            raise Refusal(f"{owner.name} is no longer on a roster, and has no purse.")
        account = accounts.purse(owner.number) if owner else accounts.POINTS
        held = guild.balance(account)
        if held == self.amount:
            raise AlreadySo
        whose = f"{owner.name}’s purse" if owner else "the Guild’s points"
        what = f"{whose} from {held:,} to {self.amount:,} {accounts.unit_of(account)}"
        reason = f"{context.name} set {what}: {self.why}"
        ledger.post(
            context,
            PostingKind.BY_HAND,
            reason,
            [accounts.adjustment(account, self.amount - held, "Set by hand")],
            character=owner.number if owner else None,
            details={"downtime": guild.downtime},
        )
        context.say(reason, concerns=[owner.seat] if owner else [])
