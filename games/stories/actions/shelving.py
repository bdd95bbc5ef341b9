"""Making, copying and deleting a seat's own adventures. The journal shows none of it."""

from typing import Annotated

from pydantic import BaseModel, Field, SkipValidation, StringConstraints

from games.engine.commands import Who
from games.stories.actions import keeping
from games.stories.actions.paths import spot_at
from games.stories.rules.collection import OutlineRef
from games.stories.rules.form import boxes
from games.stories.rules.outline import Outline
from games.table.commit import keepsake_store
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.snapshot import Part

Key = Annotated[str, StringConstraints(max_length=80), Field(title="The adventure")]

COPY = " (copy)"


class Authoring(Action):
    who = Who.ANYONE
    personal = True
    writes = Part.KEEPSAKES


def _shelve(context: ActionContext, outline: Outline) -> None:
    """Put it first on the shelf. One that is there already moves up, and is not added again."""
    snapshot = context.snapshot
    own = keeping.collection_of(snapshot).own(snapshot.keepsakes, context.sender)
    keeping.save(context, outline, next((key for key in own if own[key] == outline), ""))


class New(Authoring):
    op = "stories.new"

    def apply(self, context: ActionContext) -> None:
        _shelve(context, keeping.collection_of(context.snapshot).model())


class Open(Authoring):
    """Submitted by the view that has read a file, and never by a socket."""

    op = "stories.open"

    outline: SkipValidation[Outline]

    def apply(self, context: ActionContext) -> None:
        _shelve(context, self.outline)


class Copy(Authoring):
    op = "stories.copy"

    key: Key
    own: bool = False

    def apply(self, context: ActionContext) -> None:
        ref = OutlineRef(key=self.key, own=self.own)
        outline = keeping.opened(context.snapshot, context.viewer, ref)
        if self.own and outline.name and (path := _title_path(type(outline))):
            title = spot_at(outline, path)
            outline = title.holding(title.value[: title.box.most - len(COPY)] + COPY)
        keeping.save(context, outline.model_copy(update={"removed": ()}))


def _title_path(model: type[BaseModel]) -> str:
    if "title" in boxes(model):
        return "title"
    sections = (box for box in boxes(model).values() if box.kind == "section")
    return next((f"{box.name}/{path}" for box in sections if (path := _title_path(box.model))), "")


class Delete(Authoring):
    op = "stories.delete"

    key: Key

    def apply(self, context: ActionContext) -> None:
        wanted = (keeping.collection_of(context.snapshot).kind, self.key, context.sender)
        held = [k for k in context.snapshot.keepsakes if (k.kind, k.key, k.owner) == wanted]
        if not held:
            raise AlreadySo
        keepsake_store.keep(context.table_id, context.number, (), held)


ACTIONS = (New, Copy, Delete)
