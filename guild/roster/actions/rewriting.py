"""The paper form again: a player's mending of their copy, and the chair's corrections."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Line, folded
from games.table.commit.action import AlreadySo
from guild.adventure.rules.pay import Tokens
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import CharacterState, GuildState
from guild.ledger.actions.opening import open_purse
from guild.ledger.rules import accounts
from guild.ledger.selectors.opening import opening_balances
from guild.models import Correction
from guild.roster.actions import leaving
from guild.roster.actions.paper import OnPaper, check_room, correcting_error, is_fresh
from guild.roster.rules.paper import changes
from guild.roster.rules.paper.changes import Change, Changes
from guild.roster.selectors.papers import stored_paper

RECOPIED = "Copied from paper again."


def recopying_error(guild: GuildState, viewer: Viewer, character: CharacterState) -> str | None:
    if character.seat != viewer.seat:
        return f"{character.name} is another player’s character. The GM can act for them."
    if not is_fresh(guild, character):
        return f"{character.name} is in play now. Ask the chair for a correction."
    return None


def _is_in_the_party(guild: GuildState, number: int) -> bool:
    adventure = guild.adventure if guild.phase != Phase.DOWNTIME else None
    return bool(adventure and adventure.outing(number))


def is_replaced(guild: GuildState, character: CharacterState) -> bool:
    return not character.alive and character.number not in guild.vacancies


class Rewrite(OnPaper):
    """The form again, for a character who is already in the guild."""

    character: Number

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        character = context.character(self.character)
        return {
            "paper": stored_paper(context.guild, character.sheet),
            "last_words": character.last_words,
            "replaced": is_replaced(context.guild, character),
        }

    def prepare(self, context: GuildContext) -> None:
        sheet, _ = self.read(context, context.character(self.character).sheet)
        stored_paper(context.guild, sheet)

    def rewrite(self, context: GuildContext, character: CharacterState) -> list[Change]:
        guild, number = context.guild, character.number
        if reason := correcting_error(guild, character):
            raise Refusal(reason)
        if folded(self.paper.name) != folded(character.name):
            self.check_name(context, character.seat, number)
        sheet, remarks = self.read(context, character.sheet)
        papers = stored_paper(guild, character.sheet), stored_paper(guild, sheet)
        found = [*changes.between(*papers), *self._epitaph(guild, character)]
        if found:
            context.replace_sheet(number, sheet.copied())
            words = "" if sheet.fate == "alive" else self.last_words
            context.character_row(number).update(
                remarks=list(remarks), last_words=words, named=True
            )
        return found

    def _epitaph(self, guild: GuildState, character: CharacterState) -> list[Change]:
        gone, owed = self.paper.fate != "alive", {True: "no", False: "yes"}
        was_owed = character.number in guild.vacancies
        pairs = {
            "Last words": (character.last_words or "none", self.last_words * gone or "none"),
            "A rookie is owed": (owed[not was_owed], owed[self.replaced or not gone]),
        }
        return [Change(what=what, before=a, after=b) for what, (a, b) in pairs.items() if a != b]

    def move(self, context: GuildContext, character: CharacterState) -> list[str]:
        """Follow a change of status off the roster, or back onto it."""
        guild, notes = context.guild, []
        if character.alive != (self.paper.fate == "alive"):
            if guild.drafting or guild.phase == Phase.DEBRIEFING:
                under_way = "draft" if guild.drafting else "payout"
                raise Refusal(f"The rosters stay as they are until the {under_way} is done.")
            if _is_in_the_party(guild, character.number):
                raise Refusal(f"{character.name} has joined the party. Take them out of it first.")
            if character.alive:
                notes = leaving.vacate(context, character)
            else:
                check_room(context, character.seat)
                notes = leaving.reinstate(context, character)
        self.note_vacancy(context, character.number)
        return notes

    def record(self, context: GuildContext, found: list[Change], why: str) -> list[str]:
        """Put it on the character's record, and return the journal's notes."""
        Correction.objects.create(
            character_id=context.character(self.character).id,
            number=context.number,
            by=context.party.name(context.sender),
            downtime=context.guild.downtime,
            why=why,
            changes=Changes(changes=tuple(found)).model_dump_json(),
        )
        return [each.told(changes.QUOTED) for each in found]


class CopyAgain(Rewrite):
    """A player mends their own copying, which needs no reason."""

    op = "guild.copy_again"

    tokens: Annotated[Tokens, Field(title="The tokens")] = 0

    def _opened(self, context: GuildContext) -> int:
        return opening_balances(context.guild.id).get(accounts.purse(self.character), 0)

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        return {**super().stored(context), "tokens": self._opened(context)}

    def apply(self, context: GuildContext) -> None:
        character = context.character(self.character)
        if reason := recopying_error(context.guild, context.viewer, character):
            raise Refusal(reason)
        found, was = self.rewrite(context, character), self._opened(context)
        # Somebody who turns out never to have been on the roster leaves no estate.
        tokens = self.tokens if self.paper.fate == "alive" else 0
        if tokens != was:
            open_purse(context, character.number, self.paper.name, tokens)
            found.append(Change(what="Opening RT", before=f"{was:,}", after=f"{tokens:,}"))
        if not found:
            raise AlreadySo
        notes = [*self.record(context, found, RECOPIED), *self.move(context, character)]
        context.say(f"{context.name} changed the copy of {self.paper.name}.", notes=notes)


class Correct(Rewrite):
    op = "guild.correct"
    who = Who.GM

    why: Annotated[Line, Field(title="The reason")]

    def apply(self, context: GuildContext) -> None:
        character = context.character(self.character)
        if not (found := self.rewrite(context, character)):
            raise Refusal("Nothing on the sheet would change. Change a box, or go back.")
        context.say(
            f"{context.name} corrected {character.name}: {self.why}",
            notes=[*self.record(context, found, self.why), *self.move(context, character)],
            concerns=[character.seat],
        )


ACTIONS = (CopyAgain, Correct)
