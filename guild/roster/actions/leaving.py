"""Leaving a roster other than by dying, and coming back to one."""

from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import CharacterState
from guild.fifth_edition import health, stress
from guild.roster.actions import estates


def vacate(context: GuildContext, character: CharacterState) -> list[str]:
    """Open a character's place to a rookie, and pass on their savings."""
    guild = context.guild
    context.character_row(character.number).update(left=guild.adventures, dismissal=[])
    context.update_guild(vacancies=[*guild.vacancies, character.number])
    return estates.pass_on_savings(context, character)


def reinstate(context: GuildContext, character: CharacterState) -> list[str]:
    """Undo `vacate`."""
    context.character_row(character.number).update(left=None)
    context.update_guild(vacancies=[n for n in context.guild.vacancies if n != character.number])
    return estates.return_savings(context, character)


def _retire(context: GuildContext, character: CharacterState, sentence: str) -> None:
    context.edit_sheet(character.number).fate = "retired"
    context.say(sentence, notes=vacate(context, character), concerns=[character.seat])


class Retire(GuildAction):
    """For the badly maimed, or for a dismissal that the table has agreed to aloud."""

    op = "guild.retire"
    who = Who.GM
    phases = (Phase.DOWNTIME,)

    character: Number

    def apply(self, context: GuildContext) -> None:
        character = context.at_home(context.character(self.character))
        _retire(context, character, f"{context.name} retired {character.name} from the guild.")


class Dismiss(GuildAction):
    """A player asks to dismiss their own character, and each other member agrees or refuses."""

    op = "guild.dismiss"
    phases = (Phase.DOWNTIME,)

    character: Number
    agree: bool = True

    def apply(self, context: GuildContext) -> None:
        character = context.at_home(context.character(self.character))
        if (context.seat in character.dismissal) if self.agree else not character.dismissal:
            raise AlreadySo
        if not character.dismissal:
            context.own(self.character)
        agreed = [*character.dismissal, context.seat] if self.agree else []
        context.character_row(self.character).update(dismissal=agreed)
        if not agreed:
            context.say(
                f"{context.name} says that {character.name} stays.", concerns=[character.seat]
            )
        elif set(agreed) >= set(context.party.seated):
            _retire(context, character, f"Everyone agrees: {character.name} is dismissed.")
        else:
            verb = "agrees" if character.dismissal else "asks the group"
            asked = () if character.dismissal else context.party.seated
            context.say(f"{context.name} {verb} to dismiss {character.name}.", concerns=asked)


class Revive(GuildAction):
    """Raise the dead, or bring back somebody who retired or broke down."""

    op = "guild.revive"
    who = Who.GM
    phases = (Phase.DOWNTIME, Phase.BRIEFING, Phase.DEBRIEFING)

    character: Number

    def apply(self, context: GuildContext) -> None:
        character = context.character(self.character)
        if character.alive:
            raise AlreadySo
        _check_place(context, character)
        sheet = context.edit_sheet(character.number)
        if sheet.fate == "broken":
            notes = stress.recover(sheet)
        else:
            notes = []
            health.revive(sheet)
        notes += reinstate(context, character)
        back = f"{character.name} is back on the roster."
        context.say(back, tone="good", notes=notes, concerns=[character.seat])


def _check_place(context: GuildContext, character: CharacterState) -> None:
    guild, player = context.guild, context.party.name(character.seat)
    if character.left is None:
        raise Refusal(f"{character.name} never joined the guild.")
    if guild.phase == Phase.DEBRIEFING and not guild.away(character.number):
        raise Refusal(f"{character.name} was not on this job. Pay out first.")
    if guild.drafting:
        why, remedy = "A draft is under way.", "finish it or skip its picks"
    elif not guild.room(character.seat):
        why = f"{player}’s roster is full."
        remedy = "undo the last pick, retire somebody or enlarge the rosters"
    else:
        return
    if guild.phase == Phase.DEBRIEFING:
        raise Refusal(f"{why} Pay out, then {remedy}, and then correct the payout.")
    raise Refusal(f"{why} First {remedy}.")


ACTIONS = (Retire, Dismiss, Revive)
