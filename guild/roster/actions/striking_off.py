"""Striking off a character who should never have been in the guild."""

from typing import Annotated

from pydantic import Field

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import listing
from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext, Number, columns
from guild.campaign.selectors.state import CharacterState, GuildState
from guild.ledger.actions.opening import open_purse
from guild.ledger.rules import accounts
from guild.ledger.selectors.opening import opening_balances
from guild.models import PartyMember
from guild.roster.actions.paper import is_fresh
from guild.roster.rules.fates import Fate


def striking_error(guild: GuildState, viewer: Viewer, character: CharacterState) -> str | None:
    if character.seat != viewer.seat and not viewer.is_gm:
        return f"Only {character.name}’s player or the chair can strike them off."
    # A group that pressed on with Session Zero has rookies that it never wanted.
    unwanted = guild.catching_up and character.alive
    if not (unwanted or is_fresh(guild, character)):
        return f"{character.name} is in play now. They can be retired instead."
    return None


class StrikeOff(GuildAction):
    """It is no death, and leaves no estate."""

    op = "guild.strike_off"

    characters: Annotated[list[Number], Field(min_length=1, max_length=200)]

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        named = map(context.character, dict.fromkeys(self.characters))
        if not (struck := [each for each in named if each.alive or each.left is not None]):
            raise AlreadySo
        opened = opening_balances(guild.id)
        for each in struck:
            if reason := striking_error(guild, context.viewer, each):
                raise Refusal(reason)
            if PartyMember.objects.filter(character=each.id).exists():
                raise Refusal(f"{each.name} has joined a party. They can be retired instead.")
            if guild.tokens(each.number) != opened.get(accounts.purse(each.number), 0):
                raise Refusal(
                    f"{each.name} has been given tokens or spent some. Reverse that first."
                )
            open_purse(context, each.number, each.name, 0)
            retired = each.sheet.model_copy(update={"fate": "retired"})
            gone = columns(retired) | {"fate": Fate.UNDRAFTED}
            context.character_row(each.number).update(left=None, dismissal=[], **gone)
        context.update_guild(vacancies=[n for n in guild.vacancies if n not in self.characters])
        context.say(
            f"{context.name} struck off {listing(each.name for each in struck)}.",
            concerns={each.seat for each in struck} - {context.seat},
        )


ACTIONS = (StrikeOff,)
