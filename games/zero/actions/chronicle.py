"""Editing Zero Commitment's chronicle.

These are actions because an entry may be older than the keepsakes that a move can see, and
because it has to keep its place.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalLine, Story
from games.models import Kept
from games.table.commit.action import Action, AlreadySo, Desk
from games.table.commit.snapshot import Part
from games.zero.rules import world


class EditEntry(Action):
    writes = Part.KEEPSAKES
    timeless = True
    shelf: ClassVar[str]

    key: world.Key
    name: Annotated[Name, Field(title="Its name")]

    def _row(self, desk: Desk) -> QuerySet[Kept]:
        return Kept.objects.filter(table=desk.table_id, kind=self.shelf, key=self.key)

    def document(self, desk: Desk) -> str:
        if row := self._row(desk).first():
            return row.json
        raise Refusal("The chronicle has no such entry. It may have been struck out.")

    def store(self, desk: Desk, was: BaseModel, changes: Mapping[str, object]) -> None:
        edited = was.model_copy(update=changes)
        if edited == was:
            raise AlreadySo
        self._row(desk).update(json=edited.model_dump_json())
        desk.say(f"{desk.name} edits the world’s chronicle: {self.name}.")


class EditLore(EditEntry):
    op = "zero.edit_lore"
    who = Who.ANYONE
    shelf = world.LORE

    kind: Literal["place", "lore"]
    text: Annotated[Story, Field(title="What is known")] = ""

    def _lore(self, desk: Desk) -> world.Lore:
        lore = world.Lore.model_validate_json(self.document(desk))
        if not lore.editable_by(desk.viewer):
            raise Refusal(f"Only {lore.by} or the GM can edit that.")
        return lore

    def stored(self, desk: Desk) -> Mapping[str, object]:
        return self._lore(desk).model_dump(include={"kind", "name", "text"})

    def perform(self, desk: Desk) -> None:
        self.store(desk, self._lore(desk), self.model_dump(exclude={"key"}))


class EditLegend(EditEntry):
    op = "zero.edit_legend"
    who = Who.GM
    shelf = world.LEGEND

    description: Story = ""
    last_words: Annotated[OptionalLine, Field(title="Last words")] = ""
    epilogue: Story = ""
    passages: dict[str, Annotated[Story, Field(title="A story")]] = Field(default_factory=dict)

    def stored(self, desk: Desk) -> Mapping[str, object]:
        legend = world.Legend.model_validate_json(self.document(desk))
        fields = legend.model_dump(include={"name", "description", "last_words", "epilogue"})
        return fields | {"passages": {key: text for key, text, _ in legend.passages()}}

    def perform(self, desk: Desk) -> None:
        legend = world.Legend.model_validate_json(self.document(desk))
        if not all(self.passages.values()):
            raise Refusal("A story cannot be left blank. Reword it, or strike out the entry.")
        stories = tuple(
            world.Told(
                prompt=told.prompt,
                passages=tuple(
                    (self.passages.get(world.passage_key(story, at), text), by)
                    for at, (text, by) in enumerate(told.passages)
                ),
            )
            for story, told in enumerate(legend.stories)
        )
        self.store(
            desk, legend, self.model_dump(exclude={"key", "passages"}) | {"stories": stories}
        )


ACTIONS: list[type[Action]] = [EditLore, EditLegend]
