"""The base class of the guild's actions, and the context that they are given."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from django.db.models import Max, QuerySet
from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.models import rows
from games.table.commit.action import Action, ActionContext
from games.table.commit.snapshot import Part, Snapshot
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors import names
from guild.campaign.selectors.loading import character_of
from guild.campaign.selectors.state import CharacterState, GuildState, guild_of
from guild.fifth_edition.model import Sheet
from guild.models import Character, FormerName, Guild

# The number of a character, an adventure, a posting or the like.
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]

STILL_COPYING = "The paper campaign is still being copied in. The chair can finish that first."

_WRONG_PHASE: dict[Phase, str] = {
    Phase.FOUNDING: "The guild is not founded yet. Begin Session Zero first.",
    Phase.DOWNTIME: "The guild is between adventures. That needs one to be under way.",
    Phase.BRIEFING: "The party is at a briefing, so that cannot be done just now.",
    Phase.JOB: "The party is out on a job, so that cannot be done just now.",
    Phase.DEBRIEFING: "The party is at its debriefing, so that cannot be done just now.",
}


def absence_error(guild: GuildState, character: CharacterState) -> str | None:
    """Why a character can do nothing at headquarters, if they cannot."""
    if not character.alive:
        return f"{character.name} is no longer on a roster."
    if guild.away(character.number):
        return f"{character.name} is away on the job. That can wait until the payout."
    return None


@dataclass
class GuildContext(ActionContext):
    """Write to a character's row only through this: the others are not read again."""

    _sheets: dict[int, Sheet] = field(default_factory=dict)
    # The numbers of the characters whose rows may have changed.
    _touched: set[int] = field(default_factory=set)

    @property
    def guild(self) -> GuildState:
        """The guild as it was when the action began."""
        return guild_of(self.snapshot)

    def update_guild(self, **fields: object) -> None:
        Guild.objects.filter(pk=self.guild.id).update(**fields)

    def character_row(self, number: int) -> QuerySet[Character]:
        self._touched.add(number)
        return Character.objects.filter(guild=self.guild.id, number=number)

    def update_characters(self, characters: Iterable[CharacterState], **fields: object) -> None:
        numbers = {each.id: each.number for each in characters}
        self._touched.update(numbers.values())
        rows.update(Character, dict.fromkeys(numbers, fields))

    def update_every_character(self, **fields: object) -> None:
        self._touched.update(self.guild.characters)
        Character.objects.filter(guild=self.guild.id).update(**fields)

    def next_character_number(self) -> int:
        known = Character.objects.filter(guild=self.guild.id)
        return int(known.aggregate(n=Max("number"))["n"] or 0) + 1

    def character(self, number: int) -> CharacterState:
        """Anybody's character, living or not."""
        return character_of(self.guild, number)

    def own(self, number: int) -> CharacterState:
        """A character of the seat that is acting, or being acted for."""
        character = self.character(number)
        if character.seat != self.seat:
            player = self.party.name(character.seat)
            raise Refusal(f"{character.name} is {player}’s character. The GM can act for {player}.")
        return character

    def at_home(self, character: CharacterState) -> CharacterState:
        """Refuse a character who is not on a roster, or is away on a job."""
        if reason := absence_error(self.guild, character):
            raise Refusal(reason)
        return character

    def mine(self, number: int) -> CharacterState:
        """The usual check: the actor's own character, alive and at headquarters."""
        return self.at_home(self.own(number))

    def edit_sheet(self, number: int) -> Sheet:
        """A character's sheet, to change in place. It is saved when the action ends."""
        if number not in self._sheets:
            self._sheets[number] = self.character(number).sheet.copied()
        return self._sheets[number]

    def has_edited(self, number: int) -> bool:
        return number in self._sheets

    def replace_sheet(self, number: int, sheet: Sheet) -> None:
        self._sheets[number] = sheet

    def finish(self) -> None:
        changed = {}
        for number, sheet in self._sheets.items():
            if sheet != (character := self.character(number)).sheet:
                changed[character.id] = columns(sheet)
                self._touched.add(number)
                if sheet.name != character.name:
                    self._record_former_name(names.of_character(number), character.name)
        rows.update(Character, changed)

    def unchanged(self) -> dict[int, CharacterState]:
        """The table has been locked since `self.guild` was current, so nobody else has written."""
        return {n: each for n, each in self.guild.characters.items() if n not in self._touched}

    def note_renames(self, party: Party) -> None:
        """Record the old name of anyone who has a new one in `party`."""
        for person in (*self.party.ring, *self.party.departed):
            if party.name(person.seat) != person.name:
                self._record_former_name(names.of_seat(person.seat), person.name)

    def _record_former_name(self, bearer: str, name: str) -> None:
        FormerName.objects.create(
            guild_id=self.guild.id, bearer=bearer, name=name, until=self.number
        )


def columns(sheet: Sheet) -> dict[str, int | str]:
    """The fields of `Character` that are written whenever its sheet is."""
    stored = sheet.model_dump_json()
    return {"sheet": stored, "name": sheet.name, "level": sheet.level, "fate": sheet.fate}


class GuildAction(Action[GuildContext]):
    who = Who.ANYONE
    writes = Part.CAMPAIGN
    # When it may be done. With none listed, at any time.
    phases: ClassVar[tuple[Phase, ...]] = ()

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        phase = guild_of(snapshot).phase
        return _WRONG_PHASE[phase] if cls.phases and phase not in cls.phases else None
