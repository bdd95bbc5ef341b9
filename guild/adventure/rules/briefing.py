"""A job as its GM describes it."""

from typing import Annotated

from pydantic import Field

from games.engine.audience import Public
from games.engine.content import Content
from games.engine.text import OptionalLine, OptionalName, Story
from guild.adventure.rules.pay import Pay, Rate, Rating, Tokens
from guild.fifth_edition.model import Sheet

Barred = Annotated[tuple[OptionalName, ...], Field(max_length=500, title="The restrictions")]


class Briefing(Content):
    title: Public[OptionalName] = Field("", title="Title")
    client: Public[OptionalName] = Field("", title="Client")
    summary: Public[Story] = Field("", title="What the guildmaster says")
    rating: Public[Rating] = 1
    # The alignments, races and classes that the client will not have.
    barred: Public[Barred] = ()
    # Any other condition, in words.
    terms: Public[OptionalLine] = Field("", title="Any other condition")
    # Each follows the guild's pay for the rating, unless it is set.
    wage: Public[Tokens | None] = Field(None, title="Wage, if not the usual")
    bonus: Public[Tokens | None] = Field(None, title="Bonus, if not the usual")
    advance: Public[Tokens | None] = Field(None, title="Advance, if not the usual")

    @property
    def has_words(self) -> bool:
        return any((self.title, self.client, self.summary, self.terms, self.barred))

    def rate(self, pay: Pay) -> Rate:
        own = self.model_dump(include={"wage", "bonus", "advance"}, exclude_none=True)
        return pay.at(self.rating).model_copy(update=own)

    def on_default_pay(self, pay: Pay) -> "Briefing":
        """Unset the amounts that are the usual ones, so that they follow the rating again."""
        usual = pay.at(self.rating).model_dump(exclude={"treasure"})
        return self.model_copy(update={k: None for k, v in usual.items() if getattr(self, k) == v})

    def objections_to(self, sheet: Sheet) -> tuple[str, ...]:
        """Whatever about a character the briefing rules out. Level never bars anyone."""
        if not self.barred:
            return ()
        traits = (sheet.alignment, sheet.race.name, *(c.facts.name for c in sheet.careers))
        return tuple(trait for trait in traits if trait and trait in self.barred)


class SetAside(Content):
    """Jobs that a member has written and is not working on, newest first."""

    briefings: Public[tuple[Briefing, ...]] = ()
