"""Copying a character in from paper."""

from typing import Annotated

from pydantic import Field

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import OptionalLine, folded
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.pay import Tokens
from guild.campaign.actions.context import GuildAction, GuildContext, columns
from guild.campaign.selectors.state import CharacterState, GuildState, guild_of
from guild.fifth_edition.library import homebrew_in
from guild.fifth_edition.model import Sheet
from guild.ledger.actions.opening import open_purse
from guild.models import Character
from guild.roster.rules.fates import DEPARTURES
from guild.roster.rules.paper import copying
from guild.roster.rules.paper.form import Paper
from guild.roster.selectors import papers

# The living are in every snapshot.
MOST_ON_A_ROSTER = 16


def copying_error(guild: GuildState, viewer: Viewer) -> str | None:
    if viewer.seat is not None and guild.may_copy(viewer.seat):
        return None
    if not guild.from_paper:
        return "This guild was not played on paper. If it was, the chair can say so in the charter."
    return "Your characters are in. For another, the chair can reopen the paper campaign."


def correcting_error(guild: GuildState, character: CharacterState) -> str | None:
    if not character.alive and character.left is None:
        return f"{character.name} is not in the guild."
    if guild.away(character.number):
        return (
            f"The job has {character.name}’s sheet until the payout. "
            "The GM can change it there, or correct it afterwards."
        )
    return None


def is_fresh(guild: GuildState, character: CharacterState) -> bool:
    """They came from paper since the last payout, and their player is still copying."""
    fresh = character.from_paper and character.joined == guild.downtime
    return fresh and guild.may_copy(character.seat) and not correcting_error(guild, character)


class OnPaper(GuildAction):
    timeless = True

    paper: Paper
    # For somebody who has left the roster.
    last_words: OptionalLine = ""
    replaced: bool = False

    def read(self, context: GuildContext, old: Sheet | None) -> copying.Copy:
        return papers.read(context.guild, self.paper, old, homebrew_in(context.snapshot.keepsakes))

    def check_name(self, context: GuildContext, seat: int, number: int | None = None) -> None:
        """Only within one roster, so that nobody's entry is refused for another's."""
        others = (each for each in context.guild.rosters[seat] if each.number != number)
        twin = next((e for e in others if folded(e.name) == folded(self.paper.name)), None)
        if twin and self.paper.fate == "alive":
            player = context.party.name(seat)
            raise Refusal(f"{player} already has {twin.name}. Give this one another name.")

    def note_vacancy(self, context: GuildContext, number: int) -> None:
        vacancies = context.guild.vacancies
        owed = self.paper.fate != "alive" and not self.replaced
        kept = [each for each in vacancies if each != number or owed]
        context.update_guild(vacancies=kept + [number] * (owed and number not in kept))


def check_room(context: GuildContext, seat: int) -> None:
    if len(context.guild.rosters[seat]) >= MOST_ON_A_ROSTER:
        raise Refusal(f"No roster holds more than {MOST_ON_A_ROSTER} characters.")


class CopyIn(OnPaper):
    op = "guild.copy_in"

    tokens: Annotated[Tokens, Field(title="The tokens")] = 0

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        return copying_error(guild_of(snapshot), viewer)

    def prepare(self, context: GuildContext) -> None:
        self.read(context, None)

    def apply(self, context: GuildContext) -> None:
        guild, alive = context.guild, self.paper.fate == "alive"
        self.check_name(context, context.seat)
        if alive:
            check_room(context, context.seat)
        elif self.tokens:
            raise Refusal("Only a character on the roster has tokens. Give them to their heirs.")
        (sheet, remarks), number = self.read(context, None), context.next_character_number()
        Character.objects.create(
            guild_id=guild.id,
            number=number,
            seat=context.seat,
            named=True,
            joined=guild.downtime,
            left=None if alive else 0,
            last_words="" if alive else self.last_words,
            from_paper=True,
            remarks=list(remarks),
            **columns(sheet),
        )
        self.note_vacancy(context, number)
        open_purse(context, number, sheet.name, self.tokens)
        how = f"with {self.tokens:,} RT" if alive else f"who {DEPARTURES[sheet.fate]}"
        context.say(
            f"{context.name} copied in {sheet.name}, {sheet.ancestry} {sheet.calling}, {how}.",
            # Once play has begun, nobody is watching for it.
            concerns=() if guild.catching_up else context.party.seated.keys() - {context.seat},
        )


ACTIONS = (CopyIn,)
