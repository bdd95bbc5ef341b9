"""Keep the statements and the charts in step with the ledger."""

from collections import Counter
from collections.abc import Sequence

from guild.campaign.actions import rows
from guild.campaign.actions.context import GuildContext
from guild.headquarters.selectors.lookups import fortunes
from guild.ledger.rules import accounts, statements
from guild.ledger.rules.accounts import Movement
from guild.models import Milestone, Posting, StatementLine


def write_statements(
    posting: Posting, movements: Sequence[Movement], balances: Counter[str]
) -> None:
    """`balances` are those after the posting."""
    gains = accounts.net(movements)
    lines: list[rows.Row] = [
        {
            "guild_id": posting.guild_id,
            "posting_id": posting.pk,
            "holder": holder,
            "change": statements.held(holder, gains),
            "balance": statements.held(holder, balances),
            "number": posting.number,
            "topic": statements.topic_of(posting.kind),
            "adventure": posting.adventure,
        }
        for holder in statements.holders(movements, posting.character)
    ]
    rows.insert(StatementLine, lines)


def mark_milestone(context: GuildContext) -> None:
    """Note how the guild stands as a party sets out."""
    facts = context.facts
    figures = fortunes(facts, context.party)._asdict()
    departure = {"guild_id": facts.id, "adventure": facts.adventures}
    rows.delete(Milestone, [departure])
    rows.insert(Milestone, [departure | figures])
