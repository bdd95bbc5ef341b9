"""What the actions on an adventure have in common."""

from django.db.models import QuerySet

from games.engine.commands import Who
from games.engine.refusal import Refusal
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.campaign.selectors.state import AdventureState, GuildState, Outing
from guild.ledger.actions import ledger
from guild.ledger.rules.kinds import PostingKind
from guild.models import Adventure, Posting


class AdventureAction(GuildAction):
    """An action that names its adventure, so that a late tap cannot land on the next one."""

    who = Who.GM

    adventure: Number

    def current(self, context: GuildContext) -> AdventureState:
        adventure = context.guild.adventure
        if adventure is None or adventure.number != self.adventure:
            raise Refusal("That adventure is no longer the current one. Nothing was changed.")
        return adventure


def row_of(adventure: AdventureState) -> QuerySet[Adventure]:
    return Adventure.objects.filter(pk=adventure.id)


def outing_of(context: GuildContext, adventure: AdventureState, character: int) -> Outing:
    outing = adventure.outing(character)
    if outing is None:
        raise Refusal(f"{context.character(character).name} is not in the party.")
    return outing


def reverse_all(context: GuildContext, adventure: AdventureState, *kinds: PostingKind) -> None:
    """Reverse an adventure's postings of some kinds, newest first."""
    postings = Posting.objects.filter(guild=context.guild.id, adventure=adventure.number)
    for posting in postings.filter(kind__in=kinds).standing().newest_first():
        ledger.reverse(context, posting)


def empty_party_error(guild: GuildState) -> str | None:
    if guild.adventure and guild.adventure.party:
        return None
    return "Nobody has picked a character yet."
