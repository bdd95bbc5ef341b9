"""Tokens from one character to another."""

from typing import Annotated

from pydantic import Field

from games.engine.people import Party
from games.engine.refusal import Refusal
from games.engine.text import OptionalName
from guild.campaign.actions.context import GuildAction, GuildContext, Number, absence_error
from guild.campaign.selectors.state import CharacterState, GuildState
from guild.headquarters.rules.benefits import MOST_TOKENS
from guild.ledger.actions import ledger
from guild.ledger.rules.accounts import Movement, purse
from guild.ledger.rules.kinds import PostingKind


def recipient_error(
    guild: GuildState, party: Party, giver: CharacterState, taker: CharacterState
) -> str | None:
    if reason := absence_error(guild, taker):
        return reason
    if giver.number == taker.number:
        return f"{giver.name} has those already. Choose somebody else."
    if taker.seat not in party.seated:
        return f"{taker.name}’s player has left the guild. Choose somebody else."
    return None


class Give(GuildAction):
    op = "hq.gift"

    character: Number
    to: Annotated[Number, Field(title="Who it is for")]
    amount: Annotated[int, Field(ge=1, le=MOST_TOKENS)]
    note: OptionalName = ""

    def apply(self, context: GuildContext) -> None:
        giver, taker = context.mine(self.character), context.character(self.to)
        if error := recipient_error(context.guild, context.party, giver, taker):
            raise Refusal(error)
        reason = f"{giver.name} gives {taker.name} {self.amount:,} RT"
        reason += f" ({self.note})" if self.note else ""
        moved = Movement(purse(giver.number), purse(taker.number), self.amount)
        details = {"downtime": context.guild.downtime, "to": taker.number}
        ledger.post(
            context, PostingKind.GIFT, reason, [moved], character=giver.number, details=details
        )
        context.say(f"{reason}.", concerns=[taker.seat])
