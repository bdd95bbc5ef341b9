"""Keep the statements and the charts in step with the ledger."""

from collections import Counter
from collections.abc import Sequence

from guild.actions.office import Office
from guild.facts.headquarters import fortunes
from guild.models import Balance, Milestone, Posting, StatementLine
from guild.rules import accounts, statements
from guild.rules.accounts import Movement


def write_statements(posting: Posting, movements: Sequence[Movement]) -> None:
    """Call once the balances have moved."""
    holders = statements.holders(movements, posting.character)
    names = [account for holder in holders for account in statements.accounts_of(holder)]
    rows = Balance.objects.filter(guild=posting.guild_id, account__in=names)
    balances, gains = Counter(dict(rows.values_list("account", "amount"))), accounts.net(movements)
    StatementLine.objects.bulk_create(
        StatementLine(
            guild_id=posting.guild_id,
            posting=posting,
            holder=holder,
            change=statements.held(holder, gains),
            balance=statements.held(holder, balances),
            number=posting.number,
            topic=statements.topic_of(posting.kind),
            adventure=posting.adventure,
        )
        for holder in holders
    )


def mark_milestone(office: Office) -> None:
    """Note how the guild stands as a party sets out."""
    facts = office.facts
    figures = fortunes(facts, office.desk.party)._asdict()
    Milestone.objects.filter(guild=facts.id, adventure=facts.adventures).delete()
    Milestone.objects.create(guild_id=facts.id, adventure=facts.adventures, **figures)
