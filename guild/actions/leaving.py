"""Leaving a roster other than by dying, and coming back to one."""

from games.gate.desk import AlreadySo
from games.rules.commands import Who
from games.rules.refusal import Refusal
from guild.actions import estates
from guild.actions.office import GuildAction, Number, Office
from guild.facts.shapes import CharacterFacts
from guild.rules.sheet import health, stress


def vacate(office: Office, character: CharacterFacts) -> list[str]:
    """Open a character's place to a rookie, and pass on their savings."""
    facts = office.facts
    office.character_row(character.number).update(left=facts.adventures, dismissal=[])
    office.update_guild(vacancies=[*facts.vacancies, character.number])
    return estates.pass_on_savings(office, character)


def reinstate(office: Office, character: CharacterFacts) -> list[str]:
    """Undo `vacate`."""
    office.character_row(character.number).update(left=None)
    office.update_guild(vacancies=[n for n in office.facts.vacancies if n != character.number])
    return estates.return_savings(office, character)


def _retire(office: Office, character: CharacterFacts, sentence: str) -> None:
    office.edit(character.number).fate = "retired"
    office.desk.say(sentence, notes=vacate(office, character), concerns=[character.seat])


class Retire(GuildAction):
    """For the badly maimed, or for a dismissal that the table has agreed to aloud."""

    op = "guild.retire"
    who = Who.GM
    phases = ("downtime",)

    character: Number

    def carry_out(self, office: Office) -> None:
        character = office.at_home(office.character(self.character))
        _retire(office, character, f"{office.desk.name} retired {character.name} from the guild.")


class Dismiss(GuildAction):
    """A player asks to dismiss their own character, and each other member agrees or refuses."""

    op = "guild.dismiss"
    phases = ("downtime",)

    character: Number
    agree: bool = True

    def carry_out(self, office: Office) -> None:
        desk, character = office.desk, office.at_home(office.character(self.character))
        if (desk.seat in character.dismissal) if self.agree else not character.dismissal:
            raise AlreadySo
        if not character.dismissal:
            office.own(self.character)
        agreed = [*character.dismissal, desk.seat] if self.agree else []
        office.character_row(self.character).update(dismissal=agreed)
        if not agreed:
            desk.say(f"{desk.name} says that {character.name} stays.", concerns=[character.seat])
        elif set(agreed) >= set(desk.party.seated):
            _retire(office, character, f"Everyone agrees: {character.name} is dismissed.")
        else:
            verb = "agrees" if character.dismissal else "asks the group"
            asked = () if character.dismissal else desk.party.seated
            desk.say(f"{desk.name} {verb} to dismiss {character.name}.", concerns=asked)


class Revive(GuildAction):
    """Raise the dead, or bring back somebody who retired or broke down."""

    op = "guild.revive"
    who = Who.GM
    phases = ("downtime", "briefing", "debriefing")

    character: Number

    def carry_out(self, office: Office) -> None:
        character = office.character(self.character)
        if character.alive:
            raise AlreadySo
        _check_place(office, character)
        sheet = office.edit(character.number)
        if sheet.fate == "broken":
            notes = stress.recover(sheet)
        else:
            notes = []
            health.revive(sheet)
        notes += reinstate(office, character)
        back = f"{character.name} is back on the roster."
        office.desk.say(back, tone="good", notes=notes, concerns=[character.seat])


def _check_place(office: Office, character: CharacterFacts) -> None:
    facts, player = office.facts, office.desk.party.name(character.seat)
    if character.left is None:
        raise Refusal(f"{character.name} never joined the guild.")
    if facts.phase == "debriefing" and not facts.away(character.number):
        raise Refusal(f"{character.name} was not on this job. Pay out first.")
    if facts.drafting:
        why, remedy = "A draft is under way.", "finish it or skip its picks"
    elif not facts.room(character.seat):
        why = f"{player}’s roster is full."
        remedy = "undo the last pick, retire somebody or enlarge the rosters"
    else:
        return
    if facts.phase == "debriefing":
        raise Refusal(f"{why} Pay out, then {remedy}, and then correct the payout.")
    raise Refusal(f"{why} First {remedy}.")


ACTIONS = (Retire, Dismiss, Revive)
