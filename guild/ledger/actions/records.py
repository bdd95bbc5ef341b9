"""Keep the statements and the charts in step with the ledger."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import F
from django.db.models.functions import Greatest

from games.models import rows
from guild.campaign.actions.context import GuildContext
from guild.headquarters.selectors.lookups import fortunes
from guild.ledger.rules import accounts, statements
from guild.ledger.rules.accounts import Movement
from guild.models import Milestone, Posting


def statement_lines(
    posting: Posting, movements: Sequence[Movement], balances: Counter[str]
) -> list[rows.Row]:
    """Without the posting's id. `balances` are those after it."""
    gains = accounts.net(movements)
    return [
        {
            "guild": posting.guild_id,
            "holder": holder,
            "change": statements.held(holder, gains),
            "balance": statements.held(holder, balances),
            "number": posting.number,
            "topic": statements.topic_of(posting.kind),
            "adventure": posting.adventure,
        }
        for holder in statements.holders(movements, posting.character)
    ]


def mark_milestone(context: GuildContext) -> None:
    """Note how the guild stands as a party sets out."""
    _mark(context, context.guild.adventures)


def mark_opening(context: GuildContext) -> None:
    """Note how a paper campaign stands once it is copied in, unless play here has begun."""
    if context.guild.adventure is None:
        _mark(context, 0)


def restate_milestones(context: GuildContext, openings: Sequence[Movement]) -> None:
    """An opening balance that is posted late was held all along, so no chart shows it as a gain."""
    gains = accounts.net(openings)
    Milestone.objects.filter(guild=context.guild.id).update(
        wealth=Greatest(F("wealth") - gains[accounts.TREASURY], 0),
        reputation=Greatest(F("reputation") - gains[accounts.CLIENTS], 0),
    )


def _mark(context: GuildContext, adventure: int) -> None:
    guild = context.guild
    # A party that turned back has set out before.
    key = {"guild": guild.id, "adventure": adventure}
    rows.delete(Milestone, [key])
    rows.insert(Milestone, [key | fortunes(guild, context.party)._asdict()])
