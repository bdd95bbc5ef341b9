"""Tokens from one character to another."""

from typing import Annotated

from pydantic import Field

from games.engine.refusal import Refusal
from games.engine.text import OptionalName
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.headquarters.rules.benefits import MOST_TOKENS
from guild.ledger.actions import ledger
from guild.ledger.rules.accounts import Movement, purse


class Give(GuildAction):
    op = "hq.gift"

    character: Number
    to: Annotated[Number, Field(title="Who it is for")]
    amount: Annotated[int, Field(ge=1, le=MOST_TOKENS)]
    note: OptionalName = ""

    def apply(self, context: GuildContext) -> None:
        giver, taker = context.mine(self.character), context.at_home(context.character(self.to))
        if giver.number == taker.number:
            raise Refusal(f"{giver.name} has those already. Choose somebody else.")
        if taker.seat not in context.party.seated:
            raise Refusal(f"{taker.name}’s player has left the guild. Choose somebody else.")
        reason = f"{giver.name} gives {taker.name} {self.amount:,} RT"
        reason += f" ({self.note})" if self.note else ""
        moved = Movement(purse(giver.number), purse(taker.number), self.amount)
        details = {"downtime": context.facts.downtime, "to": taker.number}
        ledger.post(context, "gift", reason, [moved], character=giver.number, details=details)
        context.say(f"{reason}.", concerns=[taker.seat])
