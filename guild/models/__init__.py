from guild.models.adventure import Adventure, PartyMember, Responsibility
from guild.models.guild import Built, Guild, Member
from guild.models.ledger import Balance, Posting, Transfer
from guild.models.roster import Character, Draft, Rookie

__all__ = [
    "Adventure",
    "Balance",
    "Built",
    "Character",
    "Draft",
    "Guild",
    "Member",
    "PartyMember",
    "Posting",
    "Responsibility",
    "Rookie",
    "Transfer",
]
