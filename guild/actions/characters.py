"""Finishing a rookie, and keeping a character's sheet at headquarters."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from games.gate.desk import AlreadySo
from games.rules.refusal import Refusal
from games.rules.text import Name, OptionalName, Story, listing
from guild.actions.office import GuildAction, Number, Office
from guild.rules.rookies import NAMES
from guild.rules.sheet import growth, inventory, kits
from guild.rules.sheet.facts import ALIGNMENTS, SKILLS
from guild.rules.sheet.model import Sheet
from guild.rules.sheet.origins import Ability

Key = Annotated[str, StringConstraints(max_length=200)]


class OnSheet(GuildAction):
    character: Number

    def carry_out(self, office: Office) -> None:
        self.change(office.edit(office.mine(self.character).number), office)

    def change(self, sheet: Sheet, office: Office) -> None:
        raise NotImplementedError


class NameCharacter(OnSheet):
    op = "guild.name"

    name: Annotated[Name, Field(title="The name")]

    def change(self, sheet: Sheet, office: Office) -> None:
        for other in office.facts.living(office.desk.party):
            if other.number != self.character and other.name.casefold() == self.name.casefold():
                raise Refusal(f"The guild already has a {other.name}. Choose another name.")
        if self.name != sheet.name:
            office.desk.say(f"{office.desk.name}’s {sheet.name} is now called {self.name}.")
        sheet.name = self.name
        office.character_row(self.character).update(named=True)


class Describe(OnSheet):
    """Whatever is left out stays as it is."""

    op = "guild.describe"

    alignment: OptionalName | None = None
    background: OptionalName | None = None
    personality: Story | None = None
    story: Story | None = None
    notes: Story | None = None

    def change(self, sheet: Sheet, office: Office) -> None:
        if self.alignment and self.alignment not in ALIGNMENTS:
            raise Refusal("That is not an alignment. Choose one from the list.")
        for field, text in self.model_dump(exclude={"character"}, exclude_none=True).items():
            setattr(sheet, field, text)


class DrawBackground(OnSheet):
    op = "guild.background"

    def change(self, sheet: Sheet, office: Office) -> None:
        others = [each for each in NAMES.backgrounds if each != sheet.background]
        sheet.background = office.desk.dice.pick(others)


class ChooseSkills(OnSheet):
    op = "guild.skills"

    skills: Annotated[list[Key], Field(max_length=len(SKILLS))]

    def change(self, sheet: Sheet, office: Office) -> None:
        before = set(sheet.skills)
        growth.choose_skills(sheet, self.skills)
        if set(sheet.skills) == before:
            raise AlreadySo
        chosen = listing(SKILLS[key].name for key in sheet.skills) or "nothing"
        office.desk.say(f"{sheet.name} is trained in {chosen}.")


class ChooseFavoured(OnSheet):
    op = "guild.favour"

    abilities: Annotated[list[Ability], Field(max_length=6)]

    def change(self, sheet: Sheet, office: Office) -> None:
        if not sheet.kit_open:
            raise Refusal("Abilities are settled once a character has been on a job.")
        growth.choose_favoured(sheet, self.abilities)


class ChooseKit(OnSheet):
    op = "guild.kit"

    picks: Annotated[list[Key], Field(max_length=12)]

    def change(self, sheet: Sheet, office: Office) -> None:
        kits.choose(sheet, self.picks)


class Pack(OnSheet):
    """Take something along, leave it at home, or throw it away."""

    op = "guild.pack"

    item: Key = ""
    place: Literal["carried", "stowed", "home", "gone"]
    count: Annotated[int | None, Field(ge=1, le=inventory.MOST_IN_A_STACK)] = None

    def change(self, sheet: Sheet, office: Office) -> None:
        if not self.item:
            raise Refusal("Tap a thing first, and then say where it goes.")
        if self.place == "gone":
            thrown = inventory.described(inventory.take(sheet, self.item, self.count))
            office.desk.say(f"{sheet.name} threw away: {thrown}.")
        else:
            inventory.move(sheet, self.item, self.place, self.count)


ACTIONS = (NameCharacter, Describe, DrawBackground, ChooseSkills, ChooseFavoured, ChooseKit, Pack)
