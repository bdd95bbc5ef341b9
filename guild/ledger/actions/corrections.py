"""The chair corrects any balance, by hand and in the open."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.text import Line, signed
from games.table.commit.action import AlreadySo
from guild.adventure.rules.pay import Tokens
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.ledger.actions import ledger
from guild.ledger.rules import accounts
from guild.ledger.rules.kinds import PostingKind
from guild.ledger.selectors.holdings import Holding, holding
from guild.models import Posting

Account = Annotated[str, Field(max_length=24, title="Whose balance it is")]


def reputation_error(reputation: int, points: int) -> str | None:
    if reputation >= points:
        return None
    return f"Reputation is every point ever earned, so it is at least the {points:,} UP unspent."


class SetBalance(GuildAction):
    op = "guild.set_balance"
    who = Who.GM

    account: Account
    amount: Annotated[Tokens, Field(title="The new balance")]
    why: Annotated[Line, Field(title="The reason")]
    # The balance that the new one was typed against, if the sender says.
    was: Number | None = None

    def apply(self, context: GuildContext) -> None:
        guild, held = context.guild, holding(context.snapshot, self.account)
        if held.amount == self.amount:
            raise AlreadySo
        if self.was is not None and self.was != held.amount:
            raise self._overtaken(held, self.was)
        if held.account == accounts.REPUTATION and (
            error := reputation_error(self.amount, guild.points)
        ):
            raise Refusal(error)
        if accounts.parts(held.account)[0] == "pocket":
            self._change_what_is_carried(context, held)
            details: dict[str, object] = {"carried": True}
        else:
            details = {"downtime": guild.downtime}
        what = f"{held.phrase} from {held.amount:,} to {accounts.figure(held.account, self.amount)}"
        reason = f"{context.name} set {what}: {self.why}"
        moved = accounts.adjustment(held.account, self.amount - held.amount, "Set by hand")
        ledger.post(
            context, PostingKind.BY_HAND, reason, [moved], character=held.character, details=details
        )
        context.say(reason, concerns=[held.seat] if held.seat else context.party.seated)

    def _overtaken(self, held: Holding, was: int) -> Refusal:
        """Offer the same correction on top of whatever has moved meanwhile."""
        now, kept = accounts.figure(held.account, held.amount), held.amount + self.amount - was
        news = f"While you were typing, {held.phrase} went from {was:,} to {now}."
        if kept < 0 or self.amount == was:
            return Refusal(f"{news} Nothing was changed: start again from there.")
        return NeedsConfirmation(
            f"{news} Keep that, and correct it by {signed(self.amount - was)}?",
            f"Make it {accounts.figure(held.account, kept)}",
            amount=kept,
            was=held.amount,
        )

    def _change_what_is_carried(self, context: GuildContext, held: Holding) -> None:
        if held.amount - self.amount > context.guild.balance(held.account):
            raise Refusal("A companion handed those tokens over. Hand them back on the job first.")
        assert context.snapshot.game
        job = context.edit_game(context.snapshot.game)
        job.members[held.character].sheet.tokens_carried = self.amount


@ledger.undoes(PostingKind.DEPARTURE)
def _restore_pockets(context: GuildContext, departure: Posting) -> None:
    """A party that turns back brings home exactly what it took."""
    since = Posting.objects.standing().filter(
        guild=context.guild.id, adventure=departure.adventure, kind=PostingKind.BY_HAND
    )
    for posting in since.newest_first():
        if posting.details.get("carried"):
            ledger.reverse(context, posting)
