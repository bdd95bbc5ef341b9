"""Editing Zero Commitment's chronicle.

These are actions because an entry may be older than the keepsakes that a move can see, and
because an edit must not move it to the top, as `MoveContext.keep` would.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from games.engine.commands import Who
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalLine, Story
from games.models import TableKeepsake
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.snapshot import Part
from games.zero.rules import world


class EditEntry(Action):
    writes = Part.KEEPSAKES
    timeless = True
    keepsake_kind: ClassVar[str]

    key: world.Key
    name: Annotated[Name, Field(title="Its name")]

    def _row(self, context: ActionContext) -> QuerySet[TableKeepsake]:
        return TableKeepsake.objects.filter(
            table=context.table_id, kind=self.keepsake_kind, key=self.key
        )

    def document(self, context: ActionContext) -> str:
        if row := self._row(context).first():
            return row.json
        raise Refusal("The chronicle has no such entry. It may have been struck out.")

    def store(self, context: ActionContext, was: BaseModel, changes: Mapping[str, object]) -> None:
        edited = was.model_copy(update=changes)
        if edited == was:
            raise AlreadySo
        self._row(context).update(json=edited.model_dump_json())
        context.say(f"{context.name} edits the world’s chronicle: {self.name}.")


class EditLore(EditEntry):
    op = "zero.edit_lore"
    who = Who.ANYONE
    keepsake_kind = world.LORE

    kind: Literal["place", "lore"]
    text: Annotated[Story, Field(title="What is known")] = ""

    def _lore(self, context: ActionContext) -> world.Lore:
        lore = world.Lore.model_validate_json(self.document(context))
        if not lore.editable_by(context.viewer):
            raise Refusal(f"Only {lore.by} or the GM can edit that.")
        return lore

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        return self._lore(context).model_dump(include={"kind", "name", "text"})

    def apply(self, context: ActionContext) -> None:
        self.store(context, self._lore(context), self.model_dump(exclude={"key"}))


class EditLegend(EditEntry):
    op = "zero.edit_legend"
    who = Who.GM
    keepsake_kind = world.LEGEND

    description: Story = ""
    last_words: Annotated[OptionalLine, Field(title="Last words")] = ""
    epilogue: Story = ""
    passages: dict[str, Annotated[Story, Field(title="A story")]] = Field(default_factory=dict)

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        legend = world.Legend.model_validate_json(self.document(context))
        fields = legend.model_dump(include={"name", "description", "last_words", "epilogue"})
        return fields | {"passages": {key: each.text for key, each in legend.passages().items()}}

    def apply(self, context: ActionContext) -> None:
        legend = world.Legend.model_validate_json(self.document(context))
        if not all(self.passages.values()):
            raise Refusal("A story cannot be left blank. Reword it, or strike out the entry.")
        stories = tuple(
            world.Told(
                prompt=told.prompt,
                passages=tuple(
                    world.Excerpt(self.passages.get(world.passage_key(story, at), text), by)
                    for at, (text, by) in enumerate(told.passages)
                ),
            )
            for story, told in enumerate(legend.stories)
        )
        self.store(
            context, legend, self.model_dump(exclude={"key", "passages"}) | {"stories": stories}
        )


ACTIONS: list[type[Action]] = [EditLore, EditLegend]
